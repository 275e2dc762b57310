import { z } from 'zod';
import { exclusionSchema, type ExclusionCounts } from '@/lib/contracts/cohort';
import { MAX_LISTED_LEAKS, patientsApi } from '@/lib/contracts/patients';
import { findLeaks, type Leak, type SplitScan } from '@/lib/domain/cohort/leakage';
import { requirePi } from '../auth/permissions';
import type { Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { FLAGGED } from './patients';

/** Patients are named by pseudonym. The database picks the suspects, so that a sound cohort loads no rows. */
export async function leaksIn(db: Transaction, studyId: string): Promise<Leak[]> {
  return findLeaks(
    await db.$queryRaw<SplitScan[]>`
      SELECT patient, split, "pixelsHash" FROM (
        SELECT *,
          min(split) OVER (PARTITION BY patient) <> max(split) OVER (PARTITION BY patient) AS straddles,
          "pixelsHash" IS NOT NULL AND
            min(patient) OVER (PARTITION BY "pixelsHash") <> max(patient) OVER (PARTITION BY "pixelsHash") AS copied
        FROM (
          SELECT p.pseudonym AS patient, coalesce(e.split, p.split) AS split, s."pixelsHash"
          FROM "Patient" p JOIN "Exam" e ON e."patientId" = p.id LEFT JOIN "Scan" s ON s."examId" = e.id
          WHERE p."studyId" = ${studyId}
        ) AS scans
      ) AS checked WHERE straddles OR copied`,
  );
}

/** The exams that imports left out, by reason. */
export async function exclusionsIn(db: Transaction, studyId: string): Promise<ExclusionCounts> {
  const groups = await db.exam.groupBy({
    by: ['excluded'],
    where: { patient: { studyId }, excluded: { not: null } },
    _count: true,
  });
  return groups
    .map(({ excluded, _count }) => ({ reason: exclusionSchema.parse(excluded), exams: _count }))
    .sort((a, b) => b.exams - a.exams);
}

export const getChecks = defineUseCase(patientsApi.checks, async ({ prisma }, actor, { studyId }) => {
  await requirePi(prisma, actor, studyId);
  const splits = await prisma.patient.groupBy({
    by: ['split'],
    where: { studyId },
    _count: true,
    orderBy: { split: 'asc' },
  });
  const drawn = await prisma.auditEntry.findFirst({
    where: { studyId, action: 'splits.draw' },
    orderBy: { id: 'desc' },
  });
  const leaks = await leaksIn(prisma, studyId);
  return {
    splits: splits.map(({ split, _count }) => ({ name: split, patients: _count })),
    seed: drawn && z.object({ seed: z.int() }).parse(drawn.detail).seed,
    leakCount: leaks.length,
    leaks: leaks.toSorted((a, b) => b.splits.length - a.splits.length).slice(0, MAX_LISTED_LEAKS),
    exclusions: await exclusionsIn(prisma, studyId),
    flaggedReads: await prisma.assignment.count({ where: { case: { studyId }, ...FLAGGED } }),
  };
});
