export { StudiesPage as default } from '@/components/studies/studies-page';

export const metadata = { title: 'Studies' };
