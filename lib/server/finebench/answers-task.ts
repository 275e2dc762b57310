import { z } from 'zod';
import { ApiError } from '@/lib/contracts/api-error';
import { FINEBENCH_TASKS } from '@/lib/contracts/finebench';
import { RUN_FORMAT, runProvenanceSchema, type RunProvenance } from '@/lib/contracts/run-format';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import type { Candidate, FineReference } from '@/lib/domain/benchmarks/finebench/candidate';
import { ANSWERS_PROMPT_VERSION, askCandidate } from '@/lib/domain/benchmarks/finebench/prompts/ask-answers';
import type { FineSchema } from '@/lib/domain/benchmarks/finebench/schema';
import { describeEngine } from '@/lib/domain/text-provenance';
import { audit } from '../audit';
import { asJson } from '../db/transaction';
import { requireRunManager } from '../leaderboard/permission';
import { putPredictions, requireRun } from '../leaderboard/run-store';
import { finishRun } from '../text/finish-run';
import type { TextTask } from '../text/text-task';
import { releaseSchema } from './schema';

interface Input {
  reference: FineReference;
  report: Report;
  schema: FineSchema;
}

const UNANSWERED = {
  format: RUN_FORMAT,
  value: null,
  failure: 'The language model has not answered for this report.',
};

/** Scores an uploaded run's reports again, as a new run, with a language model in place of the built-in engine. */
export const answersTask: TextTask<object, Input, Candidate> = {
  name: FINEBENCH_TASKS.answers,
  options: z.object({}),
  async authorise(db, actor, { studyId, subject }) {
    await requireRunManager(db, actor, studyId);
    const run = await requireRun(db, studyId, subject);
    if (run.benchmark !== 'finebench' || runProvenanceSchema.parse(run.provenance).source !== 'upload')
      throw new ApiError('conflict', 'Only a FineBench run of uploaded reports can be answered from.');
  },
  async units(db, { subject: runId }) {
    const rows = await db.prediction.findMany({
      where: { runId },
      select: { unitId: true, caseId: true },
      orderBy: { position: 'asc' },
    });
    return rows.flatMap(({ unitId, caseId }) => (unitId === null ? [] : { key: unitId, caseId }));
  },
  async begin(tx, { id, studyId, subject, actorId, provenance: engine }) {
    const { releaseId, benchmark, model, provenance: stored } = await requireRun(tx, studyId, subject);
    const provenance: RunProvenance = {
      ...runProvenanceSchema.parse(stored),
      source: 'job',
      description: `The reports of “${model}”, with the questions answered by ${describeEngine(engine)}.`,
    };
    await tx.run.create({
      data: {
        id,
        studyId,
        releaseId,
        benchmark,
        model: `${model}, read by ${engine.model}`,
        state: 'collecting',
        provenance: asJson(provenance),
      },
    });
    // A report that was missing stays so.
    await tx.$executeRaw`
      INSERT INTO "Prediction" (id, "runId", "caseId", "unitId", "readerId", position, unit, content)
      SELECT gen_random_uuid(), ${id}, p."caseId", p."unitId", p."readerId", p.position, p.unit,
        CASE WHEN p.content -> 'value' = 'null' THEN p.content ELSE ${JSON.stringify(UNANSWERED)}::jsonb END
      FROM "Prediction" p JOIN "TextUnit" u ON u."jobId" = ${id} AND u.key = p."unitId" WHERE p."runId" = ${subject}`;
    await audit(tx, actorId, {
      action: 'run.create',
      subjectId: id,
      studyId,
      detail: { benchmark, source: 'job' },
    });
  },
  async load({ prisma }, { id, subject }, units) {
    const run = await prisma.run.findUnique({ where: { id }, select: { releaseId: true } });
    if (!run?.releaseId) return units.map(() => null);
    const schema = await releaseSchema(prisma, run.releaseId);
    const rows = await prisma.$queryRaw<
      { unitId: string; reference: FineReference; report: Report | null }[]
    >`
      SELECT "unitId", unit -> 'reference' AS reference, content -> 'value' -> 'report' AS report FROM "Prediction"
      WHERE "runId" = ${subject} AND "unitId" = ANY(${units.map(({ key }) => key)}::text[])`;
    return units.map(({ key }) => {
      const { reference, report } = rows.find(({ unitId }) => unitId === key) ?? {};
      return reference && report ? { reference, report, schema } : null;
    });
  },
  model: {
    promptVersion: ANSWERS_PROMPT_VERSION,
    run: ({ reference, report, schema }, model, { lexicon }) =>
      askCandidate(reference, report, schema, model.ask, lexicon),
  },
  store: (tx, { id }, results) =>
    putPredictions(
      tx,
      id,
      results.map(({ unit, output }) => ({ unitId: unit.key, value: output })),
    ),
  finish: (app, { id }) => finishRun(app, id, id),
};
