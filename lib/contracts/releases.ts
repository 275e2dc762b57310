import { z } from 'zod';
import { endpoint, file, nothing } from './endpoint';
import { amendmentSchema, releaseCountsSchema } from './release-format';
import { id, label, timestamp } from './values';

const inStudy = z.object({ studyId: id });
const inRelease = inStudy.extend({ releaseId: id });

const releaseSchema = z.object({
  id,
  number: z.int(),
  name: z.string(),
  author: z.string(),
  state: z.enum(['gathering', 'frozen', 'failed']),
  fraction: z.number(),
  frozenAt: timestamp.nullable(),
  /** The patients who were withdrawn since. */
  amendments: z.array(amendmentSchema),
  withUnreviewed: z.boolean(),
  counts: releaseCountsSchema,
  /** It holds synthetic cases or simulated reads. */
  isSynthetic: z.boolean(),
  /** False where the study is text alone. */
  hasScans: z.boolean(),
});
export type Release = z.infer<typeof releaseSchema>;

export const releasesApi = {
  /** Newest first, with what a release made now would lack. */
  list: endpoint(
    'GET',
    '/studies/{studyId}/releases',
    inStudy,
    z.object({ releases: z.array(releaseSchema), casesToAdjudicate: z.int(), readsToCome: z.int() }),
  ),
  create: endpoint(
    'POST',
    '/studies/{studyId}/releases',
    inStudy.extend({ name: label, withUnreviewed: z.boolean().default(false) }),
    z.object({ releaseId: id }),
  ),
  /** Only one that is not frozen. */
  discard: endpoint('DELETE', '/studies/{studyId}/releases/{releaseId}', inRelease, nothing),
  export: endpoint(
    'GET',
    '/studies/{studyId}/releases/{releaseId}/release.zip',
    /** `source` names patients and volumes as the imported files did, from the key table. */
    inRelease.extend({ names: z.enum(['pseudonyms', 'source']).default('pseudonyms') }),
    file,
  ),
  /** Its volumes as NIfTI, under the names that the export with pseudonyms gives them. */
  exportScans: endpoint('GET', '/studies/{studyId}/releases/{releaseId}/scans.zip', inRelease, file),
};
