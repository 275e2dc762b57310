export { ResultsPage as default } from '@/components/dashboard/results-page';

export const metadata = { title: 'Results' };
