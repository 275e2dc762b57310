export { ModelsPage as default } from '@/components/model-endpoints/models-page';
