export { StudyAuditPage as default } from '@/components/audit/audit-page';
