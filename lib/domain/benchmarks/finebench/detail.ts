import type { ReportSpan } from '../delta/reading/statements';

/** Kept beside a question that was built from a report. */
export interface FineBenchDetail {
  kind: 'finebench';
  format: 1;
  /** Of the study's schema. 0 is the one that ships. */
  schemaVersion: number;
  /** The words of the source report that give the answer. */
  spans: ReportSpan[];
}

/** Raise a version whenever the same input would give another output. */
export const FINEBENCH_VERSIONS = { facts: '1', questions: '2', score: '2' };
