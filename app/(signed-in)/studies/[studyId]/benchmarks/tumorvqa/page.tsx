export { TumorPage as default } from '@/components/tumorvqa/tumor-page';

export const metadata = { title: 'DeepTumorVQA' };
