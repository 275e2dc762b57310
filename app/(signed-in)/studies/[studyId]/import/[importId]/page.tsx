export { CohortPage as default } from '@/components/import/cohort-page';

export const metadata = { title: 'Importing a cohort' };
