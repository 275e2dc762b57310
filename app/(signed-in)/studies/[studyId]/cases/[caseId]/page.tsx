export { CaseReadsPage as default } from '@/components/dashboard/case-reads-page';
