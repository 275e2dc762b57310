import { runProvenanceSchema } from '@/lib/contracts/run-format';
import { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { benchmarkOf } from './benchmarks';
import { countUnitsOf } from './release-units';
import type { BenchmarkRun } from './run-store';

const AMENDED = 'Its release was amended: it is scored without the patients who were withdrawn since.';

/** Finds a name as a whole word, so that valid_1 is in valid_1_a.nii.gz and not in valid_12. */
function naming(names: string[]): RegExp {
  const escaped = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${escaped.join('|')})(?![\\p{L}\\p{N}])`, 'iu');
}

/**
 * Readies a study's runs for the loss of one patient, who has these cases and names. Call it before their release
 * entries and predictions are deleted. Gives the runs that are to be scored again. The other units keep what was
 * measured of them, and are only counted anew.
 */
export async function amendRuns(
  tx: Transaction,
  studyId: string,
  caseIds: string[],
  names: string[],
): Promise<string[]> {
  await tx.$queryRaw`
    SELECT 1 FROM "Run" WHERE "studyId" = ${studyId} AND benchmark IS NOT NULL ORDER BY id FOR NO KEY UPDATE`;
  const runs = await tx.run.findMany({
    where: { studyId, benchmark: { not: null } },
    omit: { result: true },
  });
  const name = naming(names);
  const toScore: string[] = [];
  for (const { id, benchmark, releaseId, state, provenance: stored } of runs as BenchmarkRun[]) {
    const before = runProvenanceSchema.parse(stored);
    const lostUnits = await countUnitsOf(tx, benchmarkOf(benchmark), { studyId, releaseId, caseIds });
    const isAffected = (await tx.prediction.count({ where: { runId: id, caseId: { in: caseIds } } })) > 0;
    const notes = before.notes.filter((note) => note === AMENDED || !name.test(note));
    const provenance = {
      ...before,
      unitsInRelease: before.unitsInRelease - lostUnits,
      unknownIds: before.unknownIds.filter((unknown) => !name.test(unknown)),
      notes: isAffected ? [...new Set([...notes, AMENDED])] : notes,
    };
    // One that is still collecting is scored when its job ends.
    const isDue = isAffected && (state === 'scored' || state === 'scoring');
    const hasFailed = isAffected && state === 'failed';
    await tx.run.update({
      where: { id },
      select: { id: true },
      data: {
        provenance,
        ...(isAffected && { revision: { increment: 1 } }),
        ...(isDue && { state: 'scoring', fraction: 0 }),
        ...(hasFailed && { result: Prisma.DbNull, error: 'It failed before a patient was withdrawn.' }),
      },
    });
    if (isDue) toScore.push(id);
  }
  return toScore;
}
