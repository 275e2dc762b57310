export { WorklistPage as default } from '@/components/studies/worklist-page';

export const metadata = { title: 'Worklist' };
