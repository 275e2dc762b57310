export { CohortPage as default } from '@/components/import/cohort-page';
