export { ResultsPage as default } from '@/components/dashboard/results-page';
