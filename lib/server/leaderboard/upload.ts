import { createHash } from 'node:crypto';
import { leaderboardApi, MAX_PREDICTIONS_BYTES } from '@/lib/contracts/leaderboard';
import { InputError } from '@/lib/domain/input-error';
import { joinRows, type Joined, type PredictionRow } from '@/lib/domain/leaderboard/join';
import { bodyOf } from '../http/body';
import { defineUseCase } from '../use-case';
import type { Benchmark, Unit } from './benchmark';
import { benchmarkOf, optionsFor } from './benchmarks';
import { requireRunManager } from './permission';
import { releaseUnits, type ReleaseUnits } from './release-units';
import { createRun, scoreRun } from './run-store';

/**
 * A file has one naming throughout, so the one that fits more of it is taken. Row by row, a source's id that is also
 * another patient's pseudonym would join the wrong patient.
 */
export async function joinToRelease<Prediction>(
  rows: PredictionRow<Prediction>[],
  release: ReleaseUnits,
  { repeatsInOrder = false }: Pick<Benchmark, 'repeatsInOrder'>,
): Promise<Joined<Prediction> & { names: 'pseudonyms' | 'source' }> {
  const fitting = (units: Unit[]): number => {
    const keys = new Set(units.flatMap((unit) => unit.keys));
    return rows.filter((row) => row.keys.some((key) => keys.has(key))).length;
  };
  const own = fitting(release.units);
  const renamed = own < rows.length ? await release.underSourceNames() : [];
  const isSource = fitting(renamed) > own;
  const joined = joinRows(rows, isSource ? renamed : release.units, repeatsInOrder);
  return { ...joined, names: isSource ? 'source' : 'pseudonyms' };
}

export const uploadRun = defineUseCase(leaderboardApi.upload, async (app, actor, input, { request }) => {
  const { studyId, fileName: name, model } = input;
  await requireRunManager(app.prisma, actor, studyId);
  const bytes = await bodyOf(request, name, MAX_PREDICTIONS_BYTES);
  const benchmark = benchmarkOf(input.benchmark);
  const options = optionsFor(benchmark, Object.fromEntries(new URLSearchParams(input.options)));
  const release = await releaseUnits(app.prisma, benchmark, input);
  const { rows, notes } = await app.runTask(
    'readPredictions',
    { benchmark: benchmark.id, bytes, name },
    { signal: request.signal },
  );
  const outcomes = rows.map(({ prediction: value, trace, ...row }) => ({
    ...row,
    prediction: { value, trace },
  }));
  const { predictions, unknownIds, names } = await joinToRelease(outcomes, release, benchmark);
  if (predictions.size === 0) {
    throw new InputError(
      rows.length === 0
        ? `${name}: it holds no prediction.`
        : `${name}: none of its ids, such as "${rows[0].id}", is in this release, under its pseudonyms (such as ${release.units[0].patient}) or the source's names.`,
    );
  }
  const covered = release.units.filter(
    ({ id }) => input.missing === 'wrong' || (predictions.get(id)?.value ?? null) !== null,
  );
  if (covered.length === 0) throw new InputError(`${name}: all of its predictions are empty.`);
  const runId = await createRun(app, actor, {
    benchmark: benchmark.id,
    release,
    model,
    source: 'upload',
    description: `Uploaded as ${name}.`,
    facts: { names, sha256: createHash('sha256').update(bytes).digest('hex') },
    options,
    rows: covered.map((unit) => ({ unit, outcome: predictions.get(unit.id) })),
    unknownIds,
    notes,
  });
  await scoreRun(app, runId);
  return { runId };
});
