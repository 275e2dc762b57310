import { resultsApi } from '@/lib/contracts/results';
import { inStudy, type Rule } from './rule';

export const rules: Rule[] = [
  [resultsApi.results, inStudy, ['pi']],
  [resultsApi.cases, inStudy, ['pi']],
  [resultsApi.caseReads, (f) => ({ ...inStudy(f), caseId: f.caseId }), ['pi']],
  [resultsApi.exportCsv, inStudy, ['pi']],
];
