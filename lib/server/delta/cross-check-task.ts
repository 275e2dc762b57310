import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { ApiError } from '@/lib/contracts/api-error';
import { crossCheckSchema } from '@/lib/contracts/cross-check';
import { crossCheckOptionsSchema } from '@/lib/contracts/delta';
import type { ChangeEvent } from '@/lib/domain/benchmarks/delta/change-event';
import { crossCheck, type CrossCheckRow, type Readings } from '@/lib/domain/benchmarks/delta/cross-check';
import { VERSIONS } from '@/lib/domain/benchmarks/delta/engine';
import { extractEvents } from '@/lib/domain/benchmarks/delta/extract-events';
import { askEvents, EVENTS_PROMPT_VERSION } from '@/lib/domain/benchmarks/delta/prompts/ask-events';
import { askSynthesis, SYNTHESIS_PROMPT_VERSION } from '@/lib/domain/benchmarks/delta/prompts/ask-synthesis';
import { synthesize } from '@/lib/domain/benchmarks/delta/synthesis/synthesize';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Ask } from '@/lib/domain/prompt';
import { requireUnblinded } from '../auth/permissions';
import type { Transaction } from '../db/transaction';
import type { TextTask, Unit } from '../text/text-task';
import { coveredBy, nameOf, saidBy, type Said } from './readings';
import { caseUnits, idsOf } from './reference-items';

type Options = z.infer<typeof crossCheckOptionsSchema>;
type Compared = Readings & { rows: CrossCheckRow[] };

const COMPARISON_VERSION = '1';

function eventsByRule(said: Said, lexicon: Lexicon): ChangeEvent[] {
  if ('baseline' in said) return synthesize(said.baseline, said.followup, lexicon).events;
  return said.events ?? (said.report ? extractEvents(said.report, lexicon).events : []);
}

async function eventsByModel(said: Said, ask: Ask, lexicon: Lexicon): Promise<ChangeEvent[]> {
  if ('baseline' in said) return askEvents((await askSynthesis(said, ask, lexicon)).report, ask, lexicon);
  return said.events ?? (said.report ? askEvents(said.report, ask, lexicon) : []);
}

const compared = (readings: Readings, lexicon: Lexicon): Compared => ({
  ...readings,
  rows: crossCheck(readings, lexicon),
});

/** Once a physician has been shown a case's flags, they stay as they are for all who read it. */
async function withoutShown(db: Transaction, units: Unit[]): Promise<Unit[]> {
  const shown = await db.$queryRaw<{ caseId: string }[]>`
    SELECT DISTINCT a."caseId" FROM "Assignment" a JOIN "Protocol" p ON p.id = a."protocolId"
    WHERE a."caseId" = ANY(${units.map(({ caseId }) => caseId)}::text[])
      AND a."openedAt" IS NOT NULL AND a.role = 'physician' AND p.content ->> 'crossCheck' = 'on'`;
  const ids = new Set(shown.map(({ caseId }) => caseId));
  return units.filter(({ caseId }) => !ids.has(caseId));
}

/** Sets each case's two-stage reading beside its direct one. */
export const crossCheckTask: TextTask<Options, Record<keyof Readings, Said>, Compared> = {
  name: 'delta-cross-check',
  options: crossCheckOptionsSchema,
  async authorise(db, actor, { studyId, options: { twoStage, direct } }) {
    await requireUnblinded(db, actor, studyId, 'answers');
    for (const source of [twoStage, direct]) await nameOf(db, studyId, source);
    if (isDeepStrictEqual(twoStage, direct)) throw new ApiError('invalid', 'Choose two different readings.');
  },
  units: async (db, { studyId, options: { twoStage, direct } }) =>
    withoutShown(db, await caseUnits(db, { studyId, AND: [coveredBy(twoStage), coveredBy(direct)] })),
  async load({ prisma }, { options }, units) {
    const ids = idsOf(await withoutShown(prisma, units));
    const [first, second] = [
      await saidBy(prisma, options.twoStage, ids),
      await saidBy(prisma, options.direct, ids),
    ];
    return units.map(({ caseId }) => {
      const [twoStage, direct] = [first.get(caseId), second.get(caseId)];
      return twoStage && direct ? { twoStage, direct } : null;
    });
  },
  builtIn: {
    version: [COMPARISON_VERSION, VERSIONS['built-in-synthesis'], VERSIONS['built-in-events']].join('.'),
    run: ({ twoStage, direct }, { lexicon }) =>
      compared({ twoStage: eventsByRule(twoStage, lexicon), direct: eventsByRule(direct, lexicon) }, lexicon),
  },
  model: {
    promptVersion: [COMPARISON_VERSION, SYNTHESIS_PROMPT_VERSION, EVENTS_PROMPT_VERSION].join('.'),
    async run(said, { ask }, { lexicon }) {
      const twoStage = await eventsByModel(said.twoStage, ask, lexicon);
      return compared({ twoStage, direct: await eventsByModel(said.direct, ask, lexicon) }, lexicon);
    },
  },
  async store(tx, { studyId, options, provenance }, results) {
    const names = [await nameOf(tx, studyId, options.twoStage), await nameOf(tx, studyId, options.direct)];
    const caseId = idsOf(results.map(({ unit }) => unit));
    const cases = await tx.case.findMany({ where: { id: caseId }, select: { id: true, number: true } });
    await tx.crossCheck.deleteMany({ where: { caseId } });
    await tx.crossCheck.createMany({
      data: results.map(({ unit, output: { twoStage, direct, rows } }) => ({
        caseId: unit.caseId,
        studyId,
        caseNumber: cases.find(({ id }) => id === unit.caseId)?.number ?? 0,
        flagged: rows.filter(({ flags }) => flags.length > 0).length,
        content: crossCheckSchema.parse({
          format: 1,
          provenance,
          twoStage: { name: names[0], events: twoStage },
          direct: { name: names[1], events: direct },
          rows,
        }),
      })),
    });
  },
};
