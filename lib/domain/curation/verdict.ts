import type { Flag } from './flags';

/** What an annotator can say of a question. `escalated` hands it to a physician who adjudicates. */
export const VERDICTS = ['accepted', 'edited', 'rejected', 'escalated'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** A question is `open` until its annotators have all submitted, and `disputed` while they differ. */
export const CURATION_STATUSES = ['open', ...VERDICTS, 'disputed'] as const;
export type CurationStatus = (typeof CURATION_STATUSES)[number];

export const STATUS_LABELS: Record<CurationStatus, string> = {
  open: 'Open',
  accepted: 'Accepted',
  edited: 'Edited',
  rejected: 'Rejected',
  escalated: 'Escalated',
  disputed: 'Disputed',
};

/** Offered at one key each. Any other reason can be typed. */
export const COMMON_REJECTIONS = [
  'Duplicate',
  'Wrong side',
  'Not supported by the report',
  'Gives its answer away',
  'Unclear',
  'Not spatial',
] as const;

export const REJECTION_FOR_FLAG: Record<Flag, string> = {
  duplicate: 'Duplicate',
  sideConflict: 'Wrong side',
  missingUnit: 'Missing unit',
  failedValidation: 'Failed validation',
  givesAnswer: 'Gives its answer away',
  contradiction: 'Contradicts another answer',
  impossible: 'Impossible answer',
  faultyOptions: 'Faulty options',
  stale: 'Stale answer',
};
