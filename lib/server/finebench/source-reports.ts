import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import type { Unit } from '../text/text-task';

export const reportKeyOf = ({ caseId, timepoint }: { caseId: string; timepoint: Timepoint }): string =>
  `${caseId} ${timepoint}`;
export const reportOfUnit = ({ key, caseId }: Unit): { caseId: string; timepoint: Timepoint } => ({
  caseId,
  timepoint: key.endsWith('baseline') ? 'baseline' : 'followup',
});
export const unitOf = (report: { caseId: string; timepoint: Timepoint }): Unit => ({
  key: reportKeyOf(report),
  caseId: report.caseId,
});

/** The study's reports, as `caseId`, `timepoint` and `number`. An exam that is in two cases counts in the first. */
export const distinctReports = (studyId: string): Prisma.Sql => Prisma.sql`
  SELECT DISTINCT ON (exam) "caseId", timepoint, number FROM (
    SELECT r."caseId", r.timepoint, c.number, coalesce(
      CASE r.timepoint WHEN 'baseline' THEN c."baselineExamId" ELSE c."followupExamId" END, c.id || r.timepoint) AS exam
    FROM "SourceReport" r JOIN "Case" c ON c.id = r."caseId" WHERE c."studyId" = ${studyId}) all_reports
  ORDER BY exam, number`;

/** By `reportKeyOf`. */
export async function sourceReports(db: Transaction, caseIds: string[]): Promise<Map<string, Report>> {
  const rows = await db.sourceReport.findMany({ where: { caseId: { in: caseIds } } });
  return new Map(
    rows.map((row) => [reportKeyOf(row), { findings: row.findings, impression: row.impression }]),
  );
}
