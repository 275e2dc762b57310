export { CasesPage as default } from '@/components/dashboard/cases-page';

export const metadata = { title: 'Cases' };
