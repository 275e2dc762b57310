/** Fixed words, since they go into the audit trail, which holds no free text. */
export const READER_REOPEN_REASONS = ['submittedEarly', 'foundMistake', 'askedByPi'] as const;
export const PI_REOPEN_REASONS = ['askedByReader', 'scanCorrected', 'protocolNotFollowed'] as const;
export type ReopenReason = (typeof READER_REOPEN_REASONS | typeof PI_REOPEN_REASONS)[number];

export const REOPEN_REASON_LABELS: Record<ReopenReason, string> = {
  submittedEarly: 'I submitted it too early',
  foundMistake: 'I found a mistake',
  askedByPi: 'The PI asked me to',
  askedByReader: 'The reader asked for it',
  scanCorrected: 'A scan or text was corrected',
  protocolNotFollowed: 'The protocol was not followed',
};
