import { ApiError } from '@/lib/contracts/api-error';
import { leaderboardApi, type RunDetails } from '@/lib/contracts/leaderboard';
import { metricScoresSchema } from '@/lib/contracts/results';
import { groupBy } from '@/lib/domain/group-by';
import { valueFor } from '@/lib/domain/leaderboard/summary';
import type { Metric } from '@/lib/domain/leaderboard/tally';
import { inOrderOf, lot, LOTS } from '@/lib/domain/study/draw';
import { audit } from '../audit';
import { importKeyOf } from '../cases/add-case-text';
import { createItems } from '../curation/create-items';
import { lockStudy, type Transaction } from '../db/transaction';
import { assignCases } from '../studies/assign';
import { defineUseCase } from '../use-case';
import { benchmarkOf } from './benchmarks';
import { detailsOf } from './board';
import { requireRunManager } from './permission';
import { requireRun } from './run-store';
import { runUnits, type RunUnit } from './run-units';

/**
 * One case a patient. Those that hold another model's text come first, so that models meet on the same cases; those
 * that a physician has read come last, since a reader gets a case once.
 */
async function sampleOf(
  tx: Transaction,
  studyId: string,
  units: RunUnit[],
  seed: number,
): Promise<RunUnit[]> {
  const cases = await tx.$queryRaw<{ id: string; rank: number }[]>`
    SELECT id, CASE
      WHEN EXISTS (SELECT FROM "Assignment" WHERE "caseId" = c.id AND role = 'physician' AND "startedAt" IS NOT NULL) THEN 2
      WHEN EXISTS (SELECT FROM "Item" WHERE "caseId" = c.id AND kind IN ('report', 'events') AND source IS NOT NULL) THEN 0
      ELSE 1 END AS rank
    FROM "Case" c WHERE "studyId" = ${studyId}`;
  const ranks = new Map(cases.map(({ id, rank }) => [id, rank]));
  const drawn = inOrderOf(
    units,
    ({ caseId, name }) => (ranks.get(caseId) ?? 0) * LOTS + lot(seed, 'rating', name),
  );
  return [...groupBy(drawn, ({ patient }) => patient).values()].map(([first]) => first);
}

/** Sets the cases' own scores beside the ratings to come, as an uploaded table of scores would. */
async function keepScores(
  tx: Transaction,
  studyId: string,
  model: string,
  units: RunUnit[],
  metrics: Metric[],
): Promise<void> {
  const sent = new Set(units.map(({ caseId }) => caseId));
  for (const metric of metrics) {
    const own = units.flatMap(({ caseId, tallies }) => {
      const value = valueFor(tallies ?? [], metric);
      return value === null ? [] : { caseId, model, value };
    });
    if (own.length === 0) continue;
    const where = { studyId_name: { studyId, name: metric.label } };
    const stored = await tx.metric.findUnique({ where });
    const others = (stored ? metricScoresSchema.parse(stored.scores).scores : []).filter(
      (score) => score.model !== model || !sent.has(score.caseId),
    );
    const scores = { format: 1, scores: [...others, ...own] };
    await tx.metric.upsert({ where, create: { ...where.studyId_name, scores }, update: { scores } });
  }
}

interface Sending {
  studyId: string;
  run: RunDetails;
  /** Those with a prediction. */
  units: RunUnit[];
  size: number;
  seed: number;
}
type Sent = { added: number; already: number };

async function addAsItems(tx: Transaction, { studyId, run, units, size, seed }: Sending): Promise<Sent> {
  const [{ model }, benchmark] = [run, benchmarkOf(run.benchmark)];
  await lockStudy(tx, studyId);
  const sample = (await sampleOf(tx, studyId, units, seed)).slice(0, size);
  const had = await tx.item.findMany({
    where: { caseId: { in: sample.map(({ caseId }) => caseId) }, source: model },
    select: { caseId: true },
  });
  const fresh = sample.filter(({ caseId }) => !had.some((item) => item.caseId === caseId));
  const items = fresh.flatMap(({ caseId, prediction }) =>
    (benchmark.toRate?.(prediction) ?? []).map((content) => {
      const item = { content, source: model, referenceAnswer: null };
      return { ...item, caseId, importKey: importKeyOf(item) };
    }),
  );
  await createItems(tx, items);
  // Whoever has looked at the answers since this run was added may know whose text this is, and must not be dealt it.
  await tx.unblinding.updateMany({
    where: { studyId, secret: 'answers', at: { gte: new Date(run.createdAt) } },
    data: { at: new Date() },
  });
  for (const { caseId } of fresh) await assignCases(tx, studyId, { caseId });
  const metrics = benchmark.metrics(run.provenance.options, Object.keys(run.result?.sums ?? {}));
  await keepScores(tx, studyId, model, fresh, metrics);
  return { added: fresh.length, already: sample.length - fresh.length };
}

async function markToJudge(tx: Transaction, { run, units, size, seed }: Sending): Promise<Sent> {
  const benchmark = benchmarkOf(run.benchmark);
  const sample = inOrderOf(units, ({ patient, name }) => lot(seed, 'rating', patient, name))
    .filter(({ reference, prediction }) => benchmark.toJudge?.(reference, prediction).parts.length)
    .slice(0, size);
  const { count } = await tx.prediction.updateMany({
    where: { id: { in: sample.map(({ predictionId }) => predictionId) }, isSampled: false },
    data: { isSampled: true },
  });
  return { added: count, already: sample.length - count };
}

export const sendToRating = defineUseCase(leaderboardApi.sendToRating, async ({ prisma }, actor, input) => {
  const { studyId, runId, seed } = input;
  await requireRunManager(prisma, actor, studyId);
  const run = detailsOf(await requireRun(prisma, studyId, runId));
  const { toRate, toJudge } = benchmarkOf(run.benchmark);
  if (!toRate && !toJudge)
    throw new ApiError('conflict', 'This benchmark’s runs cannot be sent to be rated.');
  if (run.state !== 'scored') throw new ApiError('conflict', 'This run is not scored yet.');
  const units = (await runUnits(prisma, runId)).filter(({ prediction }) => prediction !== null);
  return prisma.$transaction(async (tx) => {
    const sending = { ...input, run, units };
    const sent = await (toRate ? addAsItems(tx, sending) : markToJudge(tx, sending));
    await audit(tx, actor, {
      action: 'run.sendToRating',
      subjectId: runId,
      studyId,
      detail: { ...sent, seed },
    });
    return sent;
  });
});
