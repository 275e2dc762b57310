export { CurationPage as default } from '@/components/curation/curation-page';

export const metadata = { title: 'Curating a case' };
