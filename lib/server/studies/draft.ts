import { setupApi, setupSchema } from '@/lib/contracts/setup';
import { isBlinded, requirePi } from '../auth/permissions';
import { Prisma } from '../db/generated/client';
import { asJson } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { withdrawnFrom } from '../withdrawal/counts';
import { listGoldCases } from './gold-cases';
import { versionOf } from './protocols';
import { lockOwnReads } from './unblinding';

export const getProtocolOverview = defineUseCase(
  setupApi.overview,
  async ({ prisma }, actor, { studyId }) => {
    const { study } = await requirePi(prisma, actor, studyId);
    const begun = { purpose: { not: 'preview' as const }, startedAt: { not: null } };
    const versions = await prisma.protocol.findMany({
      where: { studyId },
      include: { _count: { select: { assignments: { where: begun } } } },
      orderBy: { version: 'desc' },
    });
    const splits = await prisma.patient.groupBy({
      by: ['split'],
      where: { studyId },
      orderBy: { split: 'asc' },
    });
    const labels = await prisma.$queryRaw<{ label: string }[]>`
      SELECT DISTINCT jsonb_object_keys(e.labels) AS label FROM "Exam" e JOIN "Patient" p ON p.id = e."patientId"
      WHERE p."studyId" = ${studyId} AND jsonb_typeof(e.labels) = 'object' ORDER BY label`;
    const authorId = (await isBlinded(prisma, actor, studyId)) ? actor.user?.id : undefined;
    const goldCases = await listGoldCases(prisma, studyId, authorId);
    if (actor.user && !authorId && goldCases.length > 0) await lockOwnReads(prisma, studyId, actor.user.id);
    return {
      versions: versions.map((row) => ({
        ...versionOf(row),
        createdAt: row.createdAt.toISOString(),
        reads: row._count.assignments,
      })),
      draft: setupSchema.nullable().parse(study.draft),
      splits: splits.flatMap(({ split }) => split ?? []),
      labels: labels.map(({ label }) => label),
      goldCases,
      withdrawnSinceFreeze: (await withdrawnFrom(prisma, studyId)).casesAtFreeze,
    };
  },
);

/** A draft binds nobody, so it leaves no audit row. */
export const saveDraft = defineUseCase(setupApi.saveDraft, async ({ prisma }, actor, { studyId, draft }) => {
  await requirePi(prisma, actor, studyId);
  await prisma.study.update({
    where: { id: studyId },
    data: { draft: draft ? asJson(draft) : Prisma.DbNull },
  });
  return {};
});
