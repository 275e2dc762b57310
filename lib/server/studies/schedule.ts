import { ApiError } from '@/lib/contracts/api-error';
import { plantedErrorSchema } from '@/lib/contracts/protocol';
import { SCHEDULE_PAGE, setupApi, type ReaderLoad, type ScheduledRead } from '@/lib/contracts/setup';
import { SESSIONS } from '@/lib/domain/study/schedule';
import { requireUnblinded } from '../auth/permissions';
import { caseLabel, readState } from '../cases/case-facts';
import type { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { flagOf } from '../reading/flags';
import { reopenAssignment } from '../reading/reopening';
import { defineUseCase } from '../use-case';
import { currentProtocol, versionOf, type ProtocolVersion } from './protocols';

const readerLoads = (db: Transaction, studyId: string): Promise<ReaderLoad[]> => db.$queryRaw`
  SELECT u.id, u.name,
    NOT EXISTS (SELECT 1 FROM "Member" m WHERE m."studyId" = ${studyId} AND m."userId" = u.id
      AND m.role IN ('physician', 'annotator')) AS "hasLeft",
    (count(*) FILTER (WHERE a."withdrawnAt" IS NULL AND a.purpose = 'main'))::int AS main,
    (count(*) FILTER (WHERE a."withdrawnAt" IS NULL))::int AS assigned,
    count(a."submittedAt")::int AS submitted,
    (count(*) FILTER (WHERE a.withdrawal = 'skipped'))::int AS skipped,
    (count(a."flaggedAt") FILTER (WHERE a.withdrawal IS DISTINCT FROM 'skipped'))::int AS flagged,
    sum(a."activeSeconds")::int AS "activeSeconds"
  FROM "Assignment" a JOIN "Protocol" p ON p.id = a."protocolId" JOIN "User" u ON u.id = a."readerId"
  WHERE p."studyId" = ${studyId} AND a.purpose <> 'preview'
  GROUP BY u.id ORDER BY u.name, u.id`;

async function unassignedReads(
  db: Transaction,
  studyId: string,
  { design }: ProtocolVersion,
): Promise<number> {
  if (!design?.readersPerCase) return 0;
  const [{ missing }] = await db.$queryRaw<{ missing: number }[]>`
    SELECT coalesce(sum(greatest(0, ${design.readersPerCase}::int - (
      SELECT count(*) FROM "Assignment" a
      WHERE a."caseId" = s."caseId" AND a.role = ${design.role}::"Role" AND a.purpose = 'main' AND a."withdrawnAt" IS NULL
    ))), 0)::int AS missing
    FROM "SampledCase" s WHERE s."studyId" = ${studyId} AND s.purpose = 'main'`;
  return missing;
}

export const getSchedule = defineUseCase(
  setupApi.schedule,
  async ({ prisma }, actor, { studyId, readerId, only, page }) => {
    await requireUnblinded(prisma, actor, studyId);
    const where: Prisma.AssignmentWhereInput = {
      protocol: { studyId },
      readerId,
      purpose: { notIn: only === 'checks' ? ['preview', 'main'] : ['preview'] },
      flaggedAt: only === 'flagged' ? { not: null } : undefined,
    };
    const reads = await prisma.assignment.findMany({
      where,
      include: { case: { select: { number: true } }, reader: { select: { name: true } }, protocol: true },
      orderBy: readerId
        ? [{ session: 'asc' }, { drawn: 'asc' }, { position: 'asc' }, { id: 'asc' }]
        : [{ case: { number: 'asc' } }, { reader: { name: 'asc' } }, { purpose: 'asc' }, { id: 'asc' }],
      skip: (page - 1) * SCHEDULE_PAGE,
      take: SCHEDULE_PAGE,
    });
    const current = await currentProtocol(prisma, studyId);
    return {
      readers: await readerLoads(prisma, studyId),
      unassigned: await unassignedReads(prisma, studyId, current),
      isPool: current.design?.allocation === 'pool',
      total: await prisma.assignment.count({ where }),
      reads: reads.map((read): ScheduledRead => {
        const { version, protocol } = versionOf(read.protocol);
        return {
          ...read,
          caseLabel: caseLabel(read.case),
          readerName: read.reader.name,
          readerLabel: read.position > 0 ? caseLabel({ number: read.position }) : null,
          afterWashout: read.session === SESSIONS.afterWashout,
          planted: plantedErrorSchema.nullable().parse(read.planted),
          version,
          state: readState(read),
          flag: flagOf(read),
          modelShown: read.modelShownAt !== null,
          canReopen: read.submittedAt !== null && !read.lockedAt && protocol.reopening !== 'never',
        };
      }),
    };
  },
);

export const reopenForReader = defineUseCase(
  setupApi.reopen,
  (app, actor, { studyId, assignmentId, reason }) =>
    app.prisma.$transaction(async (tx) => {
      await requireUnblinded(tx, actor, studyId);
      await tx.$queryRaw`SELECT 1 FROM "Assignment" WHERE id = ${assignmentId} FOR NO KEY UPDATE`;
      const read = await tx.assignment.findFirst({
        where: { id: assignmentId, protocol: { studyId } },
        include: { protocol: true },
      });
      if (!read) throw new ApiError('notFound', 'This study has no such read.');
      if (!read.submittedAt) return {};
      if (versionOf(read.protocol).protocol.reopening === 'never')
        throw new ApiError('conflict', 'The protocol lets nobody reopen a submitted read.');
      if (read.lockedAt)
        throw new ApiError(
          'conflict',
          'This read is locked: it has been adjudicated, or its reader has seen more since.',
        );
      if ((await tx.member.count({ where: { studyId, userId: read.readerId, role: read.role } })) === 0)
        throw new ApiError('conflict', 'Its reader has left the study, and could not submit it again.');
      await reopenAssignment(tx, actor, { ...read, studyId }, reason);
      return {};
    }),
);
