export { StudiesPage as default } from '@/components/studies/studies-page';
