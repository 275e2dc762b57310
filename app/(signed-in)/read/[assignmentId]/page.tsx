export { ReadingPage as default } from '@/components/review/reading-page';

export const metadata = { title: 'Reading a case' };
