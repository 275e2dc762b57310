export { AdjudicationPage as default } from '@/components/adjudication/adjudication-page';

export const metadata = { title: 'Adjudicating a case' };
