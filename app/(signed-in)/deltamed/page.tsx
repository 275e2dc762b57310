export { ModelsPage as default } from '@/components/deltamed/models-page';
