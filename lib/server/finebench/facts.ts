import { fineBenchApi, REPORTS_A_PAGE } from '@/lib/contracts/finebench';
import { observationsSchema } from '@/lib/contracts/finebench-format';
import { textProvenanceSchema } from '@/lib/contracts/text-jobs';
import { frequencyOf } from '@/lib/domain/benchmarks/finebench/frequencies';
import { Pace } from '../curation/pace';
import { defineUseCase } from '../use-case';
import { requireCurator } from './permission';
import { studySchema } from './schema';
import { distinctReports, reportKeyOf, sourceReports } from './source-reports';

export const showOverview = defineUseCase(fineBenchApi.overview, async ({ prisma }, actor, { studyId }) => {
  await requireCurator(prisma, actor, studyId);
  const versions = await prisma.fineSchemaVersion.findMany({
    where: { studyId },
    omit: { content: true },
    orderBy: { version: 'desc' },
  });
  const authors = await prisma.user.findMany({
    where: { id: { in: [...new Set(versions.flatMap(({ authorId }) => authorId ?? []))] } },
  });
  const version = versions.at(0)?.version ?? 0;
  const [{ reports }] = await prisma.$queryRaw<
    { reports: number }[]
  >`SELECT count(*)::int AS reports FROM (${distinctReports(studyId)}) r`;
  const splits = await prisma.patient.groupBy({
    by: ['split'],
    where: { studyId },
    orderBy: { split: 'asc' },
  });
  return {
    reports,
    splits: splits.flatMap(({ split }) => split ?? []),
    extracted: await prisma.reportFacts.count({ where: { studyId } }),
    built: await prisma.reportFacts.count({ where: { studyId, builtWith: version } }),
    questions: await prisma.item.count({
      where: { kind: 'finebench', validity: 'current', case: { studyId } },
    }),
    version,
    schema: await studySchema(prisma, studyId, version),
    versions: versions.map((one) => ({
      ...one,
      author: authors.find(({ id }) => id === one.authorId)?.name ?? null,
      createdAt: one.createdAt.toISOString(),
    })),
  };
});

export const listFrequencies = defineUseCase(
  fineBenchApi.frequencies,
  async ({ prisma }, actor, { studyId }) => {
    await requireCurator(prisma, actor, studyId);
    const { _max } = await prisma.reportFacts.aggregate({ where: { studyId }, _max: { caseNumber: true } });
    const counts = new Map<string, number>();
    const pace = new Pace();
    for (let passed = 0; passed < (_max.caseNumber ?? 0);) {
      const rows = await pace.step((cases) => {
        const after = passed;
        passed += cases;
        return prisma.$queryRaw<{ key: string; reports: number }[]>`
        SELECT key, count(*)::int AS reports FROM "ReportFacts", unnest(keys) AS key
        WHERE "studyId" = ${studyId} AND "caseNumber" > ${after} AND "caseNumber" <= ${passed} GROUP BY key`;
      });
      for (const { key, reports } of rows) counts.set(key, (counts.get(key) ?? 0) + reports);
    }
    return {
      frequencies: [...counts]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([key, reports]) => frequencyOf(key, reports)),
    };
  },
);

export const listReports = defineUseCase(
  fineBenchApi.reports,
  async ({ prisma }, actor, { studyId, keys, page }) => {
    await requireCurator(prisma, actor, studyId);
    const where = { studyId, ...(keys && { keys: { hasSome: keys.split('\n') } }) };
    const rows = await prisma.reportFacts.findMany({
      where,
      orderBy: [{ caseNumber: 'asc' }, { timepoint: 'asc' }],
      skip: (page - 1) * REPORTS_A_PAGE,
      take: REPORTS_A_PAGE,
    });
    const reports = await sourceReports(
      prisma,
      rows.map(({ caseId }) => caseId),
    );
    return {
      total: await prisma.reportFacts.count({ where }),
      reports: rows.flatMap((row) => {
        const report = reports.get(reportKeyOf(row));
        if (!report) return [];
        return {
          ...row,
          report,
          observations: observationsSchema.parse(row.observations),
          provenance: textProvenanceSchema.parse(row.provenance),
        };
      }),
    };
  },
);
