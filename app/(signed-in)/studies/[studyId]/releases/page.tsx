export { ReleasesPage as default } from '@/components/releases/releases-page';

export const metadata = { title: 'Releases' };
