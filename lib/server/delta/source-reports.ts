import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import type { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';

export type ReportPair = Record<Timepoint, Report>;

export const HAS_SOURCES: Prisma.CaseWhereInput = {
  AND: TIMEPOINTS.map((timepoint) => ({ sourceReports: { some: { timepoint } } })),
};

export function reportOf(stored: (Report & { timepoint: Timepoint })[], timepoint: Timepoint): Report | null {
  const found = stored.find((report) => report.timepoint === timepoint);
  return found ? { findings: found.findings, impression: found.impression } : null;
}

/** The two source reports of each such case that has both, by the case's id. */
export async function reportPairs(
  db: Transaction,
  where: Prisma.CaseWhereInput,
): Promise<Map<string, ReportPair>> {
  const cases = await db.case.findMany({ where, select: { id: true, sourceReports: true } });
  return new Map(
    cases.flatMap(({ id, sourceReports }) => {
      const [baseline, followup] = TIMEPOINTS.map((timepoint) => reportOf(sourceReports, timepoint));
      return baseline && followup ? [[id, { baseline, followup }]] : [];
    }),
  );
}
