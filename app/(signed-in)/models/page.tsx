export { ModelsPage as default } from '@/components/model-endpoints/models-page';

export const metadata = { title: 'Language models' };
