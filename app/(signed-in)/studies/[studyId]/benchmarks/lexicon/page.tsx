export { LexiconPage as default } from '@/components/lexicon/lexicon-page';
