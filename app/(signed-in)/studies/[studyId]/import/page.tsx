export { ImportPage as default } from '@/components/import/import-page';

export const metadata = { title: 'Import' };
