export { ReleasesPage as default } from '@/components/releases/releases-page';
