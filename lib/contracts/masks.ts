import { z } from 'zod';
import { MASK_KINDS } from '@/lib/domain/masks/mask-set';
import { maskAddressSchema } from './mask-address';
import { endpoint, file, nothing } from './endpoint';
import { timepointSchema } from './imaging';
import { lesionMatchSchema, measurementsSchema } from './mask-measurements';
import { inStudy } from './studies';
import { id, text, timestamp } from './values';

export const MASK_CASES_PER_PAGE = 25;
export const maskKindSchema = z.enum(MASK_KINDS);

/** Voxel indices of the scan's grid, in pairs: the first of a run within a row, and the one after its last. */
const runsSchema = z.array(z.int().min(0));
export const maskChangesSchema = z
  .array(z.object({ name: text(200), added: runsSchema, removed: runsSchema }))
  .max(200);

const offeredSchema = z.object({
  timepoint: timepointSchema,
  kind: maskKindSchema,
  version: z.int(),
  /** Under which a browser holds this person's unsaved corrections. */
  draftKey: z.string(),
});
export type OfferedMasks = z.infer<typeof offeredSchema>;

export const maskReportSchema = z.object({
  formatVersion: z.literal(1),
  /** Null until the files have been matched to scans. */
  scans: z.int().nullable(),
  stored: z.int(),
  unchanged: z.int(),
  refused: z.int(),
  /** Files that belong to no scan. */
  unmatched: z.int(),
  /** The first of the refusals and warnings. */
  notes: z.array(z.object({ isRefusal: z.boolean(), text: z.string() })),
  error: z.string().nullable(),
});
export type MaskReport = z.infer<typeof maskReportSchema>;

const maskImportSchema = maskReportSchema.extend({ id, kind: maskKindSchema, hasEnded: z.boolean() });
export type MaskImport = z.infer<typeof maskImportSchema>;

const summarySchema = z.object({ version: z.int(), drawn: z.int(), hasWarnings: z.boolean() });
const listedScanSchema = z.object({
  id,
  timepoint: timepointSchema,
  sets: z.record(maskKindSchema, summarySchema.nullable()),
});
export type ListedScan = z.infer<typeof listedScanSchema>;

const versionSchema = z.object({
  id,
  version: z.int(),
  origin: z.enum(['upload', 'correction', 'restoration', 'synthetic']),
  author: z.string().nullable(),
  createdAt: timestamp,
  changedLabels: z.array(z.string()),
});
const measuredSetSchema = z.object({
  timepoint: timepointSchema,
  kind: maskKindSchema,
  measurements: measurementsSchema,
  warnings: z.array(z.string()),
  /** Newest first. */
  versions: z.array(versionSchema),
});
export type MeasuredSet = z.infer<typeof measuredSetSchema>;

const inCase = inStudy.extend({ caseId: id });
const inSet = inStudy.extend({ maskSetId: id });
const ofScan = maskAddressSchema.extend({ timepoint: timepointSchema, kind: maskKindSchema });
const whole = z.coerce.number<number>().int().min(1).max(1e6);

export const masksApi = {
  /** The newest sets that the caller may see. */
  offered: endpoint(
    'GET',
    '/masks/{opening}/{openingId}',
    maskAddressSchema,
    z.object({ sets: z.array(offeredSchema), canCorrect: z.boolean() }),
  ),
  voxels: endpoint(
    'GET',
    '/masks/{opening}/{openingId}/{timepoint}/{kind}',
    ofScan.extend({ version: whole }),
    file,
  ),
  /** The changes are made to the newest version, so that two people's corrections both stand. */
  correct: endpoint(
    'POST',
    '/masks/{opening}/{openingId}/{timepoint}/{kind}',
    /** With `draftKey`, they are refused if the case has since been given another scan for this date. */
    ofScan.extend({ changes: maskChangesSchema, draftKey: id.optional() }),
    z.object({ version: z.int() }),
  ),
  list: endpoint(
    'GET',
    '/studies/{studyId}/masks',
    inStudy.extend({ page: whole.default(1) }),
    z.object({
      total: z.int(),
      cases: z.array(z.object({ id, label: z.string(), scans: z.array(listedScanSchema) })),
      import: maskImportSchema.nullable(),
    }),
  ),
  /** Takes the files that were sent to the import `importId`, or a folder on the server. */
  startImport: endpoint(
    'POST',
    '/studies/{studyId}/mask-imports',
    inStudy.extend({
      kind: maskKindSchema,
      source: z.union([z.object({ importId: id }), z.object({ folder: text(4096).min(1) })]),
      scanId: id.optional(),
    }),
    z.object({ maskImportId: id }),
  ),
  /** Stops it, if it runs, and forgets its report. The masks that it stored stay. */
  dismissImport: endpoint(
    'DELETE',
    '/studies/{studyId}/mask-imports/{maskImportId}',
    inStudy.extend({ maskImportId: id }),
    nothing,
  ),
  ofCase: endpoint(
    'GET',
    '/studies/{studyId}/cases/{caseId}/masks',
    inCase,
    z.object({ label: z.string(), sets: z.array(measuredSetSchema) }),
  ),
  /** Null unless both dates have masks of the kind, and are registered well enough. */
  matches: endpoint(
    'GET',
    '/studies/{studyId}/cases/{caseId}/masks/matches',
    inCase.extend({ kind: maskKindSchema }),
    z.object({ matches: z.array(lesionMatchSchema).nullable() }),
  ),
  /** Adds an earlier version again, as the newest. */
  restore: endpoint(
    'POST',
    '/studies/{studyId}/masks/{maskSetId}/restore',
    inSet,
    z.object({ version: z.int() }),
  ),
  download: endpoint('GET', '/studies/{studyId}/masks/{maskSetId}/masks.zip', inSet, file),
};
