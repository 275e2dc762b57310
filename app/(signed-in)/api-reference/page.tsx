export { ReferencePage as default } from '@/components/api-reference/reference-page';

export const metadata = { title: 'API reference' };
