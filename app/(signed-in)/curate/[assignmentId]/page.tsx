export { CurationPage as default } from '@/components/curation/curation-page';
