import { tumorApi } from '@/lib/contracts/tumorvqa';
import { inStudy, type Rule } from './rule';

export const rules: Rule[] = [
  [tumorApi.overview, inStudy, ['pi']],
  [tumorApi.setThresholds, (f) => ({ ...inStudy(f), thresholds: {} }), ['pi']],
  [tumorApi.import, inStudy, ['pi']],
  [tumorApi.questions, inStudy, ['pi']],
  [tumorApi.exportQuestions, inStudy, ['pi']],
  [tumorApi.exportTraces, inStudy, ['pi']],
];
