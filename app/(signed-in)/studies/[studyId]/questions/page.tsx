export { QuestionsPage as default } from '@/components/curation/questions-page';

export const metadata = { title: 'Questions' };
