import { z } from 'zod';
import { endpoint, file } from './endpoint';
import { id, text, timestamp } from './values';

const filterSchema = z.object({
  /** Every word must occur in the entry: in a name, the action, a case's number, an id or the detail. */
  search: text(200).default(''),
  from: timestamp.optional(),
  /** Exclusive. */
  to: timestamp.optional(),
});
export type AuditFilter = z.infer<typeof filterSchema>;

const entrySchema = z.object({
  id: z.string(),
  at: timestamp,
  /** Both are null for the command line and for the app's own jobs. */
  actorId: z.string().nullable(),
  actor: z.string().nullable(),
  action: z.string(),
  subjectId: z.string(),
  /** The case and the person that it concerns, where there are any. */
  subject: z.string(),
  detail: z.record(z.string(), z.unknown()).nullable(),
});
export type AuditEntry = z.infer<typeof entrySchema>;

const before = z
  .string()
  .regex(/^\d{1,18}$/, 'is not the id of an entry')
  .optional();
const pageSchema = z.object({ entries: z.array(entrySchema), next: z.string().nullable() });

/** Newest first. The installation's trail has what belongs to no study: sign-ins, accounts and passwords. */
export const auditApi = {
  ofStudy: endpoint(
    'GET',
    '/studies/{studyId}/audit',
    filterSchema.extend({ studyId: id, before }),
    pageSchema,
  ),
  exportStudy: endpoint('GET', '/studies/{studyId}/audit.csv', filterSchema.extend({ studyId: id }), file),
  ofInstallation: endpoint('GET', '/audit', filterSchema.extend({ before }), pageSchema),
  exportInstallation: endpoint('GET', '/audit.csv', filterSchema, file),
};
