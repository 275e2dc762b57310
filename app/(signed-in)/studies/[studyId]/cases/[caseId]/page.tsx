export { CaseReadsPage as default } from '@/components/dashboard/case-reads-page';

export const metadata = { title: 'Reads of a case' };
