export { ModelsPage as default } from '@/components/deltamed/models-page';

export const metadata = { title: 'DeltaMed packages' };
