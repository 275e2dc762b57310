export { AdjudicationPage as default } from '@/components/adjudication/adjudication-page';
