import { z } from 'zod';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import {
  BUILT_IN_GENERATOR_VERSION,
  generateQuestions,
  type GeneratedQuestion,
} from '@/lib/domain/benchmarks/spatialvqa/generation/generate';
import { askQuestions, PROMPT_VERSIONS } from '@/lib/domain/benchmarks/spatialvqa/prompts';
import { questionKey } from '@/lib/domain/cohort/imported-text';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { addMadeItems } from '../text/made-items';
import type { TextTask } from '../text/text-task';
import { reportsWithoutQuestions } from './study-questions';

export const generateTask: TextTask<object, Report & { timepoint: Timepoint }, GeneratedQuestion[]> = {
  name: 'spatialvqa-generate',
  options: z.object({}),
  units: async (db, { studyId }) =>
    (await reportsWithoutQuestions(db, studyId)).map(({ caseId, timepoint }) => ({
      key: `${caseId} ${timepoint}`,
      caseId,
    })),
  async load({ prisma }, _, units) {
    const reports = await prisma.sourceReport.findMany({
      where: { caseId: { in: units.map(({ caseId }) => caseId) } },
    });
    const byKey = new Map(reports.map(({ caseId, ...report }) => [`${caseId} ${report.timepoint}`, report]));
    return units.map(({ key }) => byKey.get(key) ?? null);
  },
  builtIn: {
    version: BUILT_IN_GENERATOR_VERSION,
    run: (report, { lexicon }) => generateQuestions(report, lexicon),
  },
  model: {
    promptVersion: PROMPT_VERSIONS.generate,
    run: (report, model, { lexicon }) => askQuestions(report, model.ask, lexicon),
  },
  store: (tx, job, results) =>
    addMadeItems(
      tx,
      job,
      results.flatMap(({ unit: { caseId }, input: { timepoint }, output }) =>
        output.map(({ question, categories, answer, support }) => ({
          caseId,
          importKey: `spatialvqa ${questionKey(timepoint, question)}`,
          content: { kind: 'spatialvqa' as const, timepoint, question, categories },
          referenceAnswer: answer,
          support,
        })),
      ),
    ),
};
