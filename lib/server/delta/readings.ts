import { z } from 'zod';
import { ApiError } from '@/lib/contracts/api-error';
import type { ReadingSource } from '@/lib/contracts/cross-check';
import { deltaApi } from '@/lib/contracts/delta';
import { changeTypeSchema, itemContentSchema, reportSchema } from '@/lib/contracts/items';
import { storedPredictionSchema } from '@/lib/contracts/run-format';
import type { DeltaText } from '@/lib/domain/benchmarks/delta/score';
import { requireUnblinded } from '../auth/permissions';
import type { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { HAS_SOURCES, reportPairs, type ReportPair } from './source-reports';

/** What a source says of one case: a model's own text, or two reports that are still to be differenced. */
export type Said = DeltaText | ReportPair;

const deltaTextSchema = z.object({
  events: z.array(z.object({ type: changeTypeSchema, text: z.string() })).nullable(),
  report: reportSchema.nullable(),
}) satisfies z.ZodType<DeltaText>;

const TEXT_KINDS: Prisma.EnumItemKindFilter = { in: ['report', 'events'] };

const REFERENCE = { source: { from: 'reference' as const }, name: 'The benchmark’s own events' };

const writerOf = (source: ReadingSource): string | null => (source.from === 'import' ? source.model : null);

export async function nameOf(db: Transaction, studyId: string, source: ReadingSource): Promise<string> {
  if (source.from === 'reports') return 'The source reports';
  if (source.from === 'reference') return REFERENCE.name;
  if (source.from === 'import') return source.model;
  const run = await db.run.findFirst({ where: { id: source.runId, studyId, benchmark: 'delta' } });
  if (!run) throw new ApiError('notFound', 'There is no such run.');
  return run.model;
}

/** The cases of which it may say something. */
export function coveredBy(source: ReadingSource): Prisma.CaseWhereInput {
  if (source.from === 'reports') return HAS_SOURCES;
  if (source.from === 'run') return { predictions: { some: { runId: source.runId } } };
  return { items: { some: { kind: TEXT_KINDS, source: writerOf(source) } } };
}

/** A run's predictions, by case. A missing or failed one is left out. */
export async function predictedBy(
  db: Transaction,
  runId: string,
  caseId?: Prisma.StringFilter,
): Promise<Map<string, DeltaText>> {
  const rows = await db.prediction.findMany({
    where: { runId, caseId },
    select: { caseId: true, content: true },
  });
  return new Map(
    rows.flatMap((row) => {
      const said = deltaTextSchema.nullable().parse(storedPredictionSchema.parse(row.content).value);
      return said?.events || said?.report ? [[row.caseId, said]] : [];
    }),
  );
}

export async function saidBy(
  db: Transaction,
  source: ReadingSource,
  caseId: Prisma.StringFilter,
): Promise<Map<string, Said>> {
  if (source.from === 'reports') return reportPairs(db, { id: caseId });
  if (source.from === 'run') return predictedBy(db, source.runId, caseId);
  const items = await db.item.findMany({
    where: { caseId, kind: TEXT_KINDS, source: writerOf(source) },
    select: { caseId: true, versions: { where: { version: 1 } } },
  });
  const said = new Map<string, DeltaText>();
  for (const item of items) {
    const content = itemContentSchema.parse(item.versions[0].content);
    const text = said.get(item.caseId) ?? { events: null, report: null };
    if (content.kind === 'events') text.events = content.events;
    if (content.kind === 'report') text.report = content;
    said.set(item.caseId, text);
  }
  return said;
}

export const listReadings = defineUseCase(deltaApi.readings, async ({ prisma }, actor, { studyId }) => {
  await requireUnblinded(prisma, actor, studyId, 'answers');
  const runs = await prisma.run.findMany({
    where: { studyId, benchmark: 'delta' },
    select: { id: true, model: true, release: { select: { number: true } } },
    orderBy: { createdAt: 'desc' },
  });
  const imported = await prisma.item.groupBy({
    by: 'source',
    where: { case: { studyId }, kind: TEXT_KINDS },
    orderBy: { source: { sort: 'asc', nulls: 'last' } },
  });
  return {
    readings: [
      ...runs.map(({ id, model, release }) => ({
        source: { from: 'run' as const, runId: id },
        name: `${model} (a run on release ${release?.number})`,
      })),
      ...imported.map(({ source: model }) =>
        model === null
          ? REFERENCE
          : { source: { from: 'import' as const, model }, name: `${model} (its items)` },
      ),
    ],
  };
});
