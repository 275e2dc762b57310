import type { Assignment } from '@/lib/contracts/reading';

export type CaseImages = Pick<
  Assignment,
  'scans' | 'registration' | 'intervalDays' | 'sourceReports' | 'synthetic'
>;
