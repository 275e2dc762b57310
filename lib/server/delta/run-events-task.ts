import { z } from 'zod';
import { runProvenanceSchema } from '@/lib/contracts/run-format';
import { askEvents, EVENTS_PROMPT_VERSION } from '@/lib/domain/benchmarks/delta/prompts/ask-events';
import type { DeltaText } from '@/lib/domain/benchmarks/delta/score';
import { deltaBenchmark } from '../leaderboard/delta';
import { requireRunManager } from '../leaderboard/permission';
import { releaseUnits } from '../leaderboard/release-units';
import { createRun, putPredictions, requireRun } from '../leaderboard/run-store';
import { finishRun } from '../text/finish-run';
import type { TextTask } from '../text/text-task';
import { nameOf, predictedBy } from './readings';
import { caseUnits, idsOf } from './reference-items';

/** `open` sets the new run. */
const optionsSchema = z.object({ runId: z.string().default('') });

/**
 * Has a language model extract the events from a run's reports, as the paper does. The job's subject is that run,
 * which stays as it is: the result is a run of its own.
 */
export const runEventsTask: TextTask<z.infer<typeof optionsSchema>, DeltaText, DeltaText> = {
  name: 'delta-run-events',
  options: optionsSchema,
  async authorise(db, actor, { studyId, subject }) {
    await requireRunManager(db, actor, studyId);
    await nameOf(db, studyId, { from: 'run', runId: subject });
  },
  units: (db, { studyId, subject }) => caseUnits(db, { studyId, predictions: { some: { runId: subject } } }),
  async open(app, { studyId, subject, actorId, provenance }, units) {
    const from = await requireRun(app.prisma, studyId, subject);
    const { facts, options } = runProvenanceSchema.parse(from.provenance);
    const release = await releaseUnits(app.prisma, deltaBenchmark, from);
    const keys = new Set(units.map(({ key }) => key));
    const failed = await app.prisma.$queryRaw<{ unitId: string; failure: string }[]>`
      SELECT "unitId", content ->> 'failure' AS failure FROM "Prediction"
      WHERE "runId" = ${subject} AND content ->> 'failure' IS NOT NULL`;
    const outcomes = new Map(failed.map(({ unitId, failure }) => [unitId, { value: null, failure }]));
    const runId = await createRun(app, actorId, {
      benchmark: 'delta',
      release,
      model: `${from.model}, events by ${provenance.model}`,
      source: 'job',
      description: `The reports of “${from.model}”, with their events extracted by ${provenance.model}.`,
      facts: { ...facts, extractor: provenance.model, extractorPromptVersion: provenance.version },
      options,
      rows: release.units
        .filter(({ id }) => keys.has(id))
        .map((unit) => ({ unit, outcome: outcomes.get(unit.id) })),
    });
    return { runId };
  },
  async load({ prisma }, { studyId, subject, options }, units) {
    for (const runId of [subject, options.runId]) await requireRun(prisma, studyId, runId);
    const predicted = await predictedBy(prisma, subject, idsOf(units));
    return units.map(({ caseId }) => predicted.get(caseId) ?? null);
  },
  model: {
    promptVersion: EVENTS_PROMPT_VERSION,
    async run({ report, events }, model, { lexicon }) {
      if (!report) return { report, events };
      const found = await askEvents(report, model.ask, lexicon);
      return { report, events: found.map(({ type, text }) => ({ type, text })) };
    },
  },
  store: (tx, { options }, results) =>
    putPredictions(
      tx,
      options.runId,
      results.map(({ unit, output }) => ({ unitId: unit.key, value: output })),
    ),
  finish: (app, { id, options }) => finishRun(app, id, options.runId),
};
