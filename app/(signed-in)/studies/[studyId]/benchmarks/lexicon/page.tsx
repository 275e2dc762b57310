export { LexiconPage as default } from '@/components/lexicon/lexicon-page';

export const metadata = { title: 'Lexicon' };
