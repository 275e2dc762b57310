import { registrationQualitySchema } from '@/lib/contracts/imaging';
import { CASES_PER_PAGE, resultsApi, type CaseSummary } from '@/lib/contracts/results';
import { isBlinded, requirePi, requireReadsLocked } from '../auth/permissions';
import { caseLabel, intervalDays } from '../cases/case-facts';
import { ORDINARY_READ } from '../studies/protocols';
import { defineUseCase } from '../use-case';

export const listCases = defineUseCase(
  resultsApi.cases,
  async ({ prisma }, actor, { studyId, page, sourceIds }) => {
    await requirePi(prisma, actor, studyId);
    if (sourceIds === 'shown') await requireReadsLocked(prisma, actor, studyId, 'identities');
    const blinded = await isBlinded(prisma, actor, studyId);
    const cases = await prisma.case.findMany({
      where: { studyId },
      include: {
        patient: { include: { key: true } },
        baseline: true,
        followup: true,
        assignments: { where: ORDINARY_READ, select: { submittedAt: true } },
      },
      orderBy: { number: 'asc' },
      skip: (page - 1) * CASES_PER_PAGE,
      take: CASES_PER_PAGE,
    });
    // Counted apart, since Prisma's own count of a relation would go through every item of every study.
    const items = await prisma.item.groupBy({
      by: 'caseId',
      where: { caseId: { in: cases.map(({ id }) => id) } },
      _count: true,
    });
    const summaries = cases.map(({ assignments, ...shown }): CaseSummary => {
      const scans = [shown.baseline, shown.followup].filter(Boolean).length;
      const unregistered = scans === 2 ? 'pending' : 'none';
      const submitted = assignments.filter(({ submittedAt }) => submittedAt).length;
      return {
        id: shown.id,
        label: caseLabel(shown),
        patient: shown.patient.pseudonym,
        sourceId: sourceIds === 'shown' ? (shown.patient.key?.sourceId ?? null) : null,
        synthetic: shown.synthetic,
        intervalDays: intervalDays(shown),
        scans,
        registration: shown.registrationHash
          ? registrationQualitySchema.parse(shown.registrationQuality).grade
          : unregistered,
        items: items.find(({ caseId }) => caseId === shown.id)?._count ?? 0,
        reads: blinded ? null : { assigned: assignments.length, submitted },
      };
    });
    return { cases: summaries, total: await prisma.case.count({ where: { studyId } }) };
  },
);
