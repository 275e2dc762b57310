export { ReadingPage as default } from '@/components/review/reading-page';
