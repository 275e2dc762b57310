import { resultsApi } from '@/lib/contracts/results';
import { inStudy, type Rule } from './rule';

const PLAN = { scale: 'nominal', shares: [1, 1], readersPerCase: 2, agreement: 0.8, width: 1 };

export const rules: Rule[] = [
  [resultsApi.results, inStudy, ['pi']],
  [
    resultsApi.figureCases,
    (f) => ({ ...inStudy(f), table: 'progress', row: 'all', column: 'submitted' }),
    ['pi'],
  ],
  [resultsApi.methods, inStudy, ['pi']],
  [resultsApi.bundle, inStudy, ['pi']],
  [resultsApi.plan, (f) => ({ ...inStudy(f), ...PLAN }), ['pi']],
  [resultsApi.uploadMetrics, inStudy, ['pi']],
  [resultsApi.removeMetric, (f) => ({ ...inStudy(f), name: 'Change-F1' }), ['pi']],
  [resultsApi.cases, inStudy, ['pi']],
  [resultsApi.caseReads, (f) => ({ ...inStudy(f), caseId: f.caseId }), ['pi']],
  [resultsApi.exportCsv, inStudy, ['pi']],
];
