import { ApiError } from '@/lib/contracts/api-error';
import type { SpatialPrediction, SpatialReference } from '@/lib/domain/benchmarks/spatialvqa/scoring/metrics';
import type { Transaction } from '../db/transaction';
import { requireRun, type BenchmarkRun } from '../leaderboard/run-store';

export async function requireSpatialRun(
  db: Transaction,
  studyId: string,
  runId: string,
): Promise<BenchmarkRun> {
  const run = await requireRun(db, studyId, runId);
  if (run.benchmark !== 'spatialvqa') throw new ApiError('notFound', 'There is no such run of SpatialVQA.');
  return run;
}

export function requireComplete({ state }: BenchmarkRun): void {
  if (state === 'collecting') throw new ApiError('conflict', 'This run is still getting its predictions.');
}

export const answeredIn = (unit: {
  reference: SpatialReference;
  prediction: SpatialPrediction | null;
}): SpatialReference & { prediction: string } => ({
  ...unit.reference,
  prediction: unit.prediction?.text ?? '',
});

/** Some of a run's answers, by the prediction's id or the unit's. */
export async function answersOf(
  db: Transaction,
  runId: string,
  by: 'id' | 'unitId',
  keys: string[],
): Promise<(ReturnType<typeof answeredIn> | null)[]> {
  const rows = await db.prediction.findMany({
    where: { runId, [by]: { in: keys } },
    select: { id: true, unitId: true, unit: true, content: true },
  });
  const byKey = new Map(
    rows.map((row) => {
      const { reference } = row.unit as unknown as { reference: SpatialReference };
      const { value } = row.content as unknown as { value: SpatialPrediction | null };
      return [row[by], answeredIn({ reference, prediction: value })];
    }),
  );
  return keys.map((key) => byKey.get(key) ?? null);
}
