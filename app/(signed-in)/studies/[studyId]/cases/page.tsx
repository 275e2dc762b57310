export { CasesPage as default } from '@/components/dashboard/cases-page';
