import { ApiError } from '@/lib/contracts/api-error';
import { leaderboardApi } from '@/lib/contracts/leaderboard';
import { manifestSchema, type ReleasedItem } from '@/lib/contracts/release-format';
import { responseValueSchema } from '@/lib/contracts/responses';
import { groupBy } from '@/lib/domain/group-by';
import { SENIORITY_LABELS, type Seniority } from '@/lib/domain/study/experience';
import { isQuestion } from '@/lib/domain/study/item';
import type { ResponseValue } from '@/lib/domain/study/response';
import { ordinaryAssignments } from '../adjudication/case-reads';
import { requireReadsLocked } from '../auth/permissions';
import type { Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import type { Benchmark, ScoredEntry } from './benchmark';
import { benchmarkOf, optionsFor } from './benchmarks';
import { requireRunManager } from './permission';
import { inParts, releaseUnits } from './release-units';
import { createRun, deleteRuns, scoreRun } from './run-store';

interface Answer {
  readerId: string;
  itemId: string;
  value: ResponseValue;
}

/** The readers whose answers became the item's reference. Scored against it, they would mark their own work. */
function authorsOf({ original, answer, reviews }: ReleasedItem): string[] {
  const review = reviews.find(({ role }) => role === 'physician');
  const isTheirs =
    original !== null &&
    original.answer !== answer &&
    (review?.settledBy === 'adjudication' || (original.answer === null && Boolean(review?.settledBy)));
  return review && isTheirs ? review.reads.map(({ by }) => by) : [];
}

/** Physicians' last unaided answers in their submitted reads, to the wording that was released. */
async function answersTo(db: Transaction, entries: ScoredEntry[]): Promise<Answer[]> {
  const items = new Map(entries.flatMap((entry) => entry.items.map((item) => [item.id, item])));
  const answers: Answer[] = [];
  for (const caseIds of inParts([...new Set(entries.map(({ caseId }) => caseId))])) {
    const reads = (await ordinaryAssignments(db, caseIds)).filter(
      ({ role, submittedAt }) => role === 'physician' && submittedAt,
    );
    const readers = new Map(reads.map(({ id, readerId }) => [id, readerId]));
    const rows = await db.$queryRaw<
      { assignmentId: string; itemId: string; question: string | null; value: unknown }[]
    >`
      SELECT DISTINCT ON (r."assignmentId", v."itemId") r."assignmentId", v."itemId", v.content ->> 'question' AS question, r.value
      FROM "Response" r JOIN "ItemVersion" v ON v.id = r."itemVersionId"
      WHERE r."assignmentId" = ANY(${[...readers.keys()]}::text[]) AND NOT r.aided
      ORDER BY r."assignmentId", v."itemId", v.version DESC, r.revision DESC`;
    for (const { assignmentId, itemId, question, value } of rows) {
      const [item, readerId] = [items.get(itemId), readers.get(assignmentId) ?? ''];
      if (
        item &&
        isQuestion(item.content) &&
        item.content.question === question &&
        !authorsOf(item).includes(readerId)
      )
        answers.push({ readerId, itemId, value: responseValueSchema.parse(value) });
    }
  }
  return answers;
}

/** Physicians' disagreements keep questions out of a release, unless they read under a human baseline. */
async function biasNotes(db: Transaction, releaseId: string, { kinds }: Benchmark): Promise<string[]> {
  const { counts } = manifestSchema.parse(
    (await db.release.findUniqueOrThrow({ where: { id: releaseId } })).manifest,
  );
  const unsettled = kinds.reduce((total, kind) => total + (counts[kind]?.unsettled ?? 0), 0);
  const note = `Questions in dispute were left out of this release (${unsettled}). If physicians disagreed on them, this row is too high.`;
  return unsettled > 0 ? [note] : [];
}

const rowName = (seniority: Seniority | null, isSimulated: boolean): string =>
  `${isSimulated ? 'Simulated readers' : 'Readers'}: ${seniority ? SENIORITY_LABELS[seniority] : 'Seniority not given'}`;

export const scoreReaders = defineUseCase(leaderboardApi.scoreReaders, async (app, actor, input) => {
  const { prisma } = app;
  const { studyId, releaseId } = input;
  await requireRunManager(prisma, actor, studyId);
  await requireReadsLocked(prisma, actor, studyId, 'reads');
  const benchmark = benchmarkOf(input.benchmark);
  if (!benchmark.fromReader)
    throw new ApiError('conflict', 'Readers judge this benchmark’s reference, and do not answer it.');
  const options = optionsFor(benchmark, input.options);
  const release = await releaseUnits(prisma, benchmark, input);
  const byItem = groupBy(await answersTo(prisma, release.entries), ({ itemId }) => itemId);
  const rows = release.units.flatMap((unit) =>
    [
      ...groupBy(
        unit.itemIds.flatMap((id) => byItem.get(id) ?? []),
        ({ readerId }) => readerId,
      ),
    ].flatMap(([readerId, own]) => {
      const value =
        benchmark.fromReader?.(unit.reference, new Map(own.map((each) => [each.itemId, each.value]))) ?? null;
      return value === null ? [] : { unit, readerId, outcome: { value } };
    }),
  );
  if (rows.length === 0) {
    throw new ApiError(
      'conflict',
      'No physician has submitted answers to this release’s questions. Set up a human baseline under Protocol.',
    );
  }
  const users = await prisma.user.findMany({
    where: { id: { in: [...new Set(rows.map(({ readerId }) => readerId))] } },
  });
  const names = new Map(
    users.map(({ id, seniority, kind }) => [id, rowName(seniority, kind === 'simulated')]),
  );

  const before = await prisma.run.findMany({
    where: { releaseId, benchmark: benchmark.id, provenance: { path: ['source'], equals: 'readers' } },
    select: { id: true },
  });
  const notes = await biasNotes(prisma, releaseId, benchmark);
  const runIds: string[] = [];
  for (const [model, own] of groupBy(rows, ({ readerId }) => names.get(readerId) ?? '')) {
    const readers = new Set(own.map(({ readerId }) => readerId)).size;
    const description = `The submitted, unaided answers of ${readers} ${readers === 1 ? 'reader' : 'readers'}.`;
    const run = {
      benchmark: benchmark.id,
      release,
      model,
      description,
      options,
      rows: own,
      facts: { readers },
    };
    runIds.push(await createRun(app, actor, { ...run, notes, source: 'readers' }));
  }
  const beforeIds = before.map(({ id }) => id);
  await prisma.$transaction(async (tx) => {
    // A judgement stays with an answer that has not changed.
    await tx.$executeRaw`
      UPDATE "Judgement" j SET "predictionId" = fresh.id FROM "Prediction" old, "Prediction" fresh
      WHERE j."predictionId" = old.id AND old."runId" = ANY(${beforeIds}::text[]) AND fresh."runId" = ANY(${runIds}::text[])
        AND fresh."unitId" = old."unitId" AND fresh."readerId" = old."readerId" AND fresh.content = old.content`;
    await tx.$executeRaw`
      UPDATE "Prediction" fresh SET "isSampled" = true FROM "Prediction" old
      WHERE old."isSampled" AND old."runId" = ANY(${beforeIds}::text[]) AND fresh."runId" = ANY(${runIds}::text[])
        AND fresh."unitId" = old."unitId" AND fresh."readerId" = old."readerId"`;
    await deleteRuns(tx, actor, studyId, beforeIds);
  });
  for (const runId of runIds) await scoreRun(app, runId);
  return { runIds };
});
