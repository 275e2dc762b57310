import { ApiError } from '@/lib/contracts/api-error';
import {
  RUN_FORMAT,
  type RunProvenance,
  type StoredPrediction,
  type StoredUnit,
} from '@/lib/contracts/run-format';
import { storable } from '@/lib/contracts/values';
import type { Judgement, Options } from '@/lib/domain/leaderboard/tally';
import type { App } from '../app';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import type { Run } from '../db/generated/client';
import { asJson, type Transaction } from '../db/transaction';
import type { Benchmark } from './benchmark';
import { benchmarkOf, optionsFor } from './benchmarks';
import { inParts, type ReleaseUnit, type ReleaseUnits } from './release-units';

const MOST_UNKNOWN_IDS = 1000;

/** JSON that Postgres accepts, whatever a file or a model wrote. */
export const storableJson = (value: unknown): string =>
  JSON.stringify(value, (_, each: unknown) => (typeof each === 'string' ? storable(each) : each));

export type Outcome = Omit<StoredPrediction, 'format'>;

export interface NewRun {
  benchmark: Benchmark['id'];
  release: Pick<ReleaseUnits, 'studyId' | 'releaseId' | 'units'>;
  /** Its name on the leaderboard. */
  model: string;
  source: RunProvenance['source'];
  description: string;
  facts?: RunProvenance['facts'];
  options?: Options;
  /** The units that it covers, with any predictions that are known already. The default is all, with none. */
  rows?: { unit: ReleaseUnit; readerId?: string; outcome?: Outcome }[];
  unknownIds?: string[];
  notes?: string[];
}

/** A run that is `collecting`, until `scoreRun`. The caller has authorised its actor. */
export async function createRun({ prisma }: App, by: Actor | string | null, run: NewRun): Promise<string> {
  const { benchmark, release, model, source, description, facts = {}, unknownIds = [], notes = [] } = run;
  const { studyId, releaseId } = release;
  const provenance: RunProvenance = {
    format: RUN_FORMAT,
    source,
    description,
    facts,
    options: optionsFor(benchmarkOf(benchmark), run.options),
    unitsInRelease: release.units.length,
    unknown: unknownIds.length,
    unknownIds: unknownIds.slice(0, MOST_UNKNOWN_IDS).map((id) => id.slice(0, 200)),
    notes,
  };
  const runId = await prisma.$transaction(async (tx) => {
    const stored = asJson(JSON.parse(storableJson(provenance)) as object);
    const { id } = await tx.run.create({
      data: { studyId, releaseId, benchmark, model, state: 'collecting', provenance: stored },
    });
    await audit(tx, by, { action: 'run.create', subjectId: id, studyId, detail: { benchmark, source } });
    return id;
  });
  const wanted: NonNullable<NewRun['rows']> = run.rows ?? release.units.map((unit) => ({ unit }));
  const rows = wanted.map(({ unit, readerId = '', outcome }, position) => ({
    caseId: unit.caseId,
    unitId: unit.id,
    readerId,
    position,
    unit: {
      format: RUN_FORMAT,
      name: unit.name,
      patient: unit.patient,
      reference: unit.reference,
    } satisfies StoredUnit,
    content: { format: RUN_FORMAT, value: null, ...outcome },
  }));
  for (const part of inParts(rows)) {
    await prisma.$executeRaw`
      INSERT INTO "Prediction" (id, "runId", "caseId", "unitId", "readerId", position, unit, content)
      SELECT gen_random_uuid(), ${runId}, x.* FROM jsonb_to_recordset(${storableJson(part)}::jsonb)
        AS x("caseId" text, "unitId" text, "readerId" text, position int, unit jsonb, content jsonb)`;
  }
  return runId;
}

/** Sets some units' predictions, and drops the judgements of those that it changes. */
export async function putPredictions(
  tx: Transaction,
  runId: string,
  outcomes: (Outcome & { unitId: string })[],
): Promise<void> {
  const rows = outcomes.map(({ unitId, ...outcome }) => ({
    unitId,
    content: { format: RUN_FORMAT, ...outcome },
  }));
  await tx.run.updateMany({
    where: { id: runId },
    data: { revision: { increment: 1 }, edition: { increment: 1 } },
  });
  await tx.$executeRaw`
    WITH changed AS (
      UPDATE "Prediction" p SET content = x.content, detail = NULL, "isSampled" = false
      FROM jsonb_to_recordset(${storableJson(rows)}::jsonb) AS x("unitId" text, content jsonb)
      WHERE p."runId" = ${runId} AND p."unitId" = x."unitId" AND p.content <> x.content RETURNING p.id)
    DELETE FROM "Judgement" WHERE "predictionId" IN (SELECT id FROM changed)`;
}

/** Each replaces the same judge's earlier one on that part. They count from the next `scoreRun`. */
export async function putJudgements(
  tx: Transaction,
  runId: string,
  judgements: (Judgement & { predictionId: string })[],
): Promise<void> {
  await tx.run.updateMany({ where: { id: runId }, data: { revision: { increment: 1 } } });
  await tx.$executeRaw`
    INSERT INTO "Judgement" ("predictionId", part, judge, "isPerson", "isBlind", value, note, "updatedAt")
    SELECT x."predictionId", part, judge, "isPerson", coalesce("isBlind", false), value, note, clock_timestamp()
    FROM jsonb_to_recordset(${storableJson(judgements)}::jsonb)
      AS x("predictionId" text, part text, judge text, "isPerson" boolean, "isBlind" boolean, value float8, note text)
    JOIN "Prediction" p ON p.id = x."predictionId" AND p."runId" = ${runId}
    ON CONFLICT ("predictionId", part, judge, "isPerson", "isBlind")
    DO UPDATE SET value = excluded.value, note = excluded.note, "updatedAt" = excluded."updatedAt"`;
}

/** Queues the run to be scored as it now stands. Call it outside any transaction. */
export async function scoreRun(app: App, runId: string): Promise<void> {
  const { count } = await app.prisma.run.updateMany({
    where: { id: runId },
    data: { state: 'scoring', fraction: 0, error: null, revision: { increment: 1 } },
  });
  if (count > 0) await app.jobs.enqueue('score', runId);
}

export type BenchmarkRun = Run & {
  benchmark: Benchmark['id'];
  releaseId: string;
  state: NonNullable<Run['state']>;
};

export async function requireRun(db: Transaction, studyId: string, runId: string): Promise<BenchmarkRun> {
  const run = await db.run.findFirst({ where: { id: runId, studyId, benchmark: { not: null } } });
  if (!run) throw new ApiError('notFound', 'There is no such run.');
  return run as BenchmarkRun;
}

export async function deleteRuns(
  tx: Transaction,
  by: Actor,
  studyId: string,
  runIds: string[],
): Promise<void> {
  await tx.prediction.deleteMany({ where: { runId: { in: runIds } } });
  await tx.run.deleteMany({ where: { id: { in: runIds } } });
  for (const subjectId of runIds) await audit(tx, by, { action: 'run.remove', subjectId, studyId });
}
