import { z } from 'zod';
import { endpoint, nothing } from './endpoint';
import { reportSchema } from './items';
import { id, text } from './values';

const inStudy = z.object({ studyId: id });

/** One prediction as a blinded physician sees it: without its model, its run or its automatic score. */
export const toJudgeSchema = z.object({
  /** What the model wrote, where the parts are judged against one text. */
  text: reportSchema.optional(),
  choices: z.array(z.object({ value: z.number(), label: z.string() })),
  parts: z.array(
    z.object({
      part: z.string(),
      question: z.string(),
      reference: z.string(),
      answer: z.string().optional(),
    }),
  ),
});
export type ToJudge = z.infer<typeof toJudgeSchema>;

const progressSchema = z.object({ left: z.int(), done: z.int() });
const valuesSchema = z.record(text(200), z.number().min(0).max(1));

export const judgingApi = {
  /** It shows no answer, so asking does not unblind. */
  progress: endpoint('GET', '/studies/{studyId}/judging/progress', inStudy, progressSchema),
  /** The caller's next, or the one named, with any values that they gave it. */
  next: endpoint(
    'GET',
    '/studies/{studyId}/judging',
    inStudy.extend({ predictionId: id.optional() }),
    progressSchema.extend({
      next: toJudgeSchema.extend({ predictionId: id, values: valuesSchema }).nullable(),
    }),
  ),
  /** A value for each part. */
  save: endpoint(
    'PUT',
    '/studies/{studyId}/judging',
    inStudy.extend({ predictionId: id, values: valuesSchema }),
    nothing,
  ),
};
