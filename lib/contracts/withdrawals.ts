import { z } from 'zod';
import { endpoint, file, nothing } from './endpoint';
import { inStudy } from './studies';
import { id, label, timestamp } from './values';

export const WITHDRAWALS_PER_PAGE = 20;

/** Fixed words, since they go into the audit trail. */
export const WITHDRAWAL_REASON_LABELS = {
  consent: 'Consent withdrawn',
  notEligible: 'Not eligible',
  mistake: 'Imported by mistake',
  other: 'Other reason',
};
export type WithdrawalReason = keyof typeof WITHDRAWAL_REASON_LABELS;
export const WITHDRAWAL_REASONS = Object.keys(WITHDRAWAL_REASON_LABELS) as WithdrawalReason[];
export const withdrawalReasonSchema = z.enum(WITHDRAWAL_REASONS);

const previewSchema = z.object({
  caseNumbers: z.array(z.int()),
  scans: z.int(),
  maskSets: z.int(),
  sourceReports: z.int(),
  clinicalNotes: z.int(),
  items: z.int(),
  submittedReads: z.int(),
  unfinishedReads: z.int(),
  decisions: z.int(),
  /** The frozen releases that will be amended, by number. */
  releases: z.array(z.int()),
  /** The leaderboard's runs that will be scored again. */
  runs: z.int(),
  /** Other patients who have the same voxels, which therefore stay. Null in a study of which the caller is no PI. */
  sameScans: z.array(z.object({ study: z.string(), pseudonym: z.string() }).nullable()),
  /** They may hold the patient's files. */
  unfinishedImports: z.int(),
});
export type WithdrawalPreview = z.infer<typeof previewSchema>;

const withdrawalSchema = z.object({
  pseudonym: z.string(),
  caseNumbers: z.array(z.int()),
  reason: withdrawalReasonSchema,
  /** Null for the command line. */
  by: z.string().nullable(),
  withdrawnAt: timestamp,
  /** Null while files are still to be removed. */
  finishedAt: timestamp.nullable(),
  /** The imports that it waits for, since they may hold the patient's files. */
  unfinishedImportIds: z.array(id),
  importAllowedAt: timestamp.nullable(),
});
export type Withdrawal = z.infer<typeof withdrawalSchema>;

const ofPatient = inStudy.extend({ pseudonym: id });
const PATH = '/studies/{studyId}/patients/{pseudonym}/withdrawal';

export const withdrawalsApi = {
  /** What withdrawing the patient would erase. */
  preview: endpoint('GET', PATH, ofPatient, previewSchema),
  /** Erases the patient for good. `confirm` repeats the pseudonym. Sent again, it changes nothing. */
  withdraw: endpoint(
    'POST',
    PATH,
    ofPatient.extend({ reason: withdrawalReasonSchema, confirm: label }),
    nothing,
  ),
  /** Lets a later import bring the patient in, under a new pseudonym. Nothing that was erased comes back. */
  allowImport: endpoint('POST', `${PATH}/allow-import`, ofPatient, nothing),
  /** Newest first. */
  list: endpoint(
    'GET',
    '/studies/{studyId}/withdrawals',
    inStudy.extend({ page: z.coerce.number<number>().int().min(1).max(1e6).default(1) }),
    z.object({ withdrawals: z.array(withdrawalSchema), total: z.int() }),
  ),
  /** The file that `deltaread restore --withdrawals` takes. */
  ledger: endpoint('GET', '/studies/{studyId}/withdrawals.json', inStudy, file),
};
