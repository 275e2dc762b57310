/** What an annotator can say of a question. `escalated` hands it to a physician who adjudicates. */
export const VERDICTS = ['accepted', 'edited', 'rejected', 'escalated'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** A question is `open` until its annotators have all submitted, and `disputed` while they differ. */
export const CURATION_STATUSES = ['open', ...VERDICTS, 'disputed'] as const;
export type CurationStatus = (typeof CURATION_STATUSES)[number];
