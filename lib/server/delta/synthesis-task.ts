import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { reportTraceSchema } from '@/lib/contracts/delta-trace';
import { VERSIONS } from '@/lib/domain/benchmarks/delta/engine';
import { askSynthesis, SYNTHESIS_PROMPT_VERSION } from '@/lib/domain/benchmarks/delta/prompts/ask-synthesis';
import { synthesize } from '@/lib/domain/benchmarks/delta/synthesis/synthesize';
import type { Written } from '@/lib/domain/benchmarks/delta/synthesis/traced';
import { lockStudy } from '../db/transaction';
import { addMadeItems } from '../text/made-items';
import type { TextTask } from '../text/text-task';
import { AWAITS_REPORT, caseUnits, idsOf } from './reference-items';
import { reportPairs, type ReportPair } from './source-reports';

/** Gives each case that has two source reports, and no difference report, its difference report. */
export const synthesisTask: TextTask<object, ReportPair, Written> = {
  name: 'delta-synthesis',
  options: z.object({}),
  units: (db, { studyId }) => caseUnits(db, { studyId, ...AWAITS_REPORT }),
  async load({ prisma }, _, units) {
    const pairs = await reportPairs(prisma, { id: idsOf(units), ...AWAITS_REPORT });
    return units.map(({ caseId }) => pairs.get(caseId) ?? null);
  },
  builtIn: {
    version: VERSIONS['built-in-synthesis'],
    run: ({ baseline, followup }, { lexicon }) => synthesize(baseline, followup, lexicon),
  },
  model: {
    promptVersion: SYNTHESIS_PROMPT_VERSION,
    run: (pair, model, { lexicon }) => askSynthesis(pair, model.ask, lexicon),
  },
  async store(tx, job, results) {
    await lockStudy(tx, job.studyId);
    // Meanwhile a report may have been imported, or the two dates put in the other order.
    const pairs = await reportPairs(tx, { id: idsOf(results.map(({ unit }) => unit)), ...AWAITS_REPORT });
    const items = results
      .filter(({ unit, input }) => isDeepStrictEqual(pairs.get(unit.caseId), input))
      .map(({ unit: { caseId }, output }) => ({
        caseId,
        importKey: 'report',
        content: { kind: 'report' as const, ...output.report },
        referenceAnswer: null,
        detail: reportTraceSchema.parse({ ...output, kind: 'report', format: 1 }),
      }));
    await addMadeItems(tx, job, items);
  },
};
