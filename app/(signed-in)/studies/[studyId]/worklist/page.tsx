export { WorklistPage as default } from '@/components/studies/worklist-page';
