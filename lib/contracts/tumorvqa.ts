import { z } from 'zod';
import { TUMOR_FORMS } from '@/lib/domain/benchmarks/tumorvqa/question';
import { LEVELS } from '@/lib/domain/benchmarks/tumorvqa/subtypes';
import { THRESHOLD_KEYS, type ThresholdEdits } from '@/lib/domain/benchmarks/tumorvqa/thresholds';
import { FLAGS } from '@/lib/domain/curation/flags';
import { CURATION_STATUSES } from '@/lib/domain/curation/verdict';
import { endpoint, file } from './endpoint';
import { timepointSchema } from './imaging';
import { derivationSchema, tumorQuestionSchema } from './tumorvqa-item';
import { id, text } from './values';

export const TUMOR_TASK = 'tumorvqa-questions';
export const TUMOR_SETTINGS_FORMAT = 1;
export const MAX_QUESTIONS_BYTES = 500 * 2 ** 20;

export const thresholdEditsSchema = z.partialRecord(
  z.enum(THRESHOLD_KEYS),
  z.object({ value: z.number(), source: text(300) }),
) satisfies z.ZodType<ThresholdEdits>;

const limit = z.int().min(1).max(1000).nullable();
export const selectionSchema = z.object({
  seed: z
    .int()
    .min(0)
    .max(2 ** 31)
    .default(0),
  levels: z
    .array(z.enum(LEVELS))
    .min(1)
    .max(LEVELS.length)
    .default([...LEVELS]),
  perSubtype: limit.default(2),
  perScan: limit.default(null),
  /** Whether a pair's earlier scan gets questions of its own. */
  withBaselines: z.boolean().default(false),
});
export type StudySelection = z.infer<typeof selectionSchema>;

/** Of the text job. Without a selection it makes the stale questions again, by the study's last. */
export const tumorTaskSchema = z.object({ selection: selectionSchema.optional() });

const overviewSchema = z.object({
  casesWithMasks: z.int(),
  thresholds: thresholdEditsSchema,
  selection: selectionSchema,
  subtypes: z.array(
    z.object({
      subtype: z.string(),
      level: z.enum(LEVELS),
      derived: z.int(),
      imported: z.int(),
      stale: z.int(),
      flagged: z.int(),
    }),
  ),
});
export type TumorOverview = z.infer<typeof overviewSchema>;

const listedSchema = z.object({
  id,
  content: tumorQuestionSchema.extend({ timepoint: timepointSchema }),
  answer: z.string().nullable(),
  letters: z.array(z.string()),
  /** Null for an imported question, and for one whose answer curation changed. */
  derivation: derivationSchema.nullable(),
  curation: z.enum(CURATION_STATUSES),
  flags: z.array(z.object({ flag: z.enum(FLAGS), reason: z.string() })),
});
export type ListedTumorQuestion = z.infer<typeof listedSchema>;

export const importOutcomeSchema = z.object({
  added: z.int(),
  /** The study had them already, as they are or with another wording, which it keeps. */
  known: z.int(),
  differing: z.int(),
  flagged: z.int(),
  casesAdded: z.int(),
  skipped: z.int(),
  /** The first few. */
  notes: z.array(z.string()),
});
export type TumorImportOutcome = z.infer<typeof importOutcomeSchema>;

export const importLineSchema = z.union([
  z.object({ done: z.int(), total: z.int() }),
  z.object({ outcome: importOutcomeSchema }),
  z.object({ error: z.string() }),
]);

export const QUESTIONS_SHOWN = ['all', 'stale', 'flagged'] as const;

const inStudy = z.object({ studyId: id });
const PATH = '/studies/{studyId}/tumorvqa';
const toExport = inStudy.extend({ names: z.enum(['pseudonyms', 'source']).default('pseudonyms') });

export const tumorApi = {
  overview: endpoint('GET', PATH, inStudy, overviewSchema),
  /** Replaces the study's own values, and marks the answers that turn on those that changed. */
  setThresholds: endpoint(
    'PUT',
    `${PATH}/thresholds`,
    inStudy.extend({ thresholds: thresholdEditsSchema }),
    z.object({ madeStale: z.int() }),
  ),
  /** The body is the file. The reply is JSON Lines of `importLineSchema`: progress, then an outcome or an error. */
  import: endpoint(
    'POST',
    `${PATH}/import`,
    inStudy.extend({
      fileName: text(300).default('The file'),
      /** What becomes of questions about an image that the study lacks. */
      unknownImages: z.enum(['add', 'skip']).default('add'),
    }),
    file,
  ),
  /** The matching questions of the first case, from a number on, that has any. */
  questions: endpoint(
    'GET',
    `${PATH}/questions`,
    inStudy.extend({
      from: z.coerce.number().int().min(0).max(1e9).default(0),
      show: z.enum(QUESTIONS_SHOWN).default('all'),
      subtype: text(300).optional(),
    }),
    z.object({
      case: z.object({ id, number: z.int() }).nullable(),
      previous: z.int().nullable(),
      next: z.int().nullable(),
      questions: z.array(listedSchema),
    }),
  ),
  /** As they stand now, without those that are stale or rejected. A release freezes them. */
  exportQuestions: endpoint('GET', `${PATH}/questions.jsonl`, toExport, file),
  exportTraces: endpoint(
    'GET',
    `${PATH}/traces.jsonl`,
    toExport.extend({ form: z.enum(TUMOR_FORMS).default('choice') }),
    file,
  ),
};
