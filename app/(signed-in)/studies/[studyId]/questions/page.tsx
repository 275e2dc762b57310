export { QuestionsPage as default } from '@/components/curation/questions-page';
