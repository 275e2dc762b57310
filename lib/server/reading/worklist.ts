import { readingApi, WORKLIST_PAGE, type WorklistEntry } from '@/lib/contracts/reading';
import { READER_ROLES, type Role } from '@/lib/domain/study/roles';
import { requireStudy, requireUser } from '../auth/permissions';
import { caseLabel, intervalDays, readState } from '../cases/case-facts';
import type { Assignment } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { claimantIn, claimFromPool, poolHasWorkFor } from '../studies/pool';
import { currentProtocol } from '../studies/protocols';
import { spoiltPairs } from '../studies/spoilt';
import { defineUseCase } from '../use-case';
import { inListOrder, LISTED, nextPosition, nextRead, progressOf, readsIn, upcoming } from './turns';

const entryOf = (read: Assignment): WorklistEntry => ({
  id: read.id,
  label: caseLabel({ number: read.position }),
  state: readState(read),
  savedAt: read.savedAt?.toISOString() ?? null,
  isCalibration: read.purpose === 'calibration',
  isFlagged: read.flaggedAt !== null,
  isClosed: read.closedAt !== null,
});

async function hasSeenTooMuch(
  db: Transaction,
  studyId: string,
  userId: string,
  roles: Role[],
): Promise<boolean> {
  const role = READER_ROLES.find((one) => roles.includes(one));
  if (!role) return false;
  const asAnnotator = { readerId: userId, protocol: { studyId }, role: 'annotator' as const };
  const hasAnnotated = role === 'physician' && (await db.assignment.count({ where: asAnnotator })) > 0;
  if (!hasAnnotated && (await db.unblinding.count({ where: { studyId, userId } })) === 0) return false;
  const lost = await db.$queryRaw<unknown[]>`
    SELECT 1 FROM (${spoiltPairs({ studyId, role, userIds: [userId] })}) x WHERE NOT EXISTS (
      SELECT 1 FROM "Assignment" a
      WHERE a."caseId" = x."caseId" AND a."readerId" = ${userId} AND a.role <> 'pi' AND a."withdrawnAt" IS NULL) LIMIT 1`;
  return lost.length > 0;
}

export const getWorklist = defineUseCase(
  readingApi.worklist,
  async ({ prisma }, actor, { studyId, page }) => {
    const { roles } = await requireStudy(prisma, actor, studyId);
    const readerId = requireUser(actor).id;
    const { protocol, design } = await currentProtocol(prisma, studyId);
    const where = { ...readsIn(studyId, readerId), ...LISTED };
    const dated = { select: { facts: true } };
    const listed = await prisma.assignment.findMany({
      where,
      include: { case: { select: { baseline: dated, followup: dated } } },
      orderBy: inListOrder('asc'),
      skip: (page - 1) * WORKLIST_PAGE,
      take: WORKLIST_PAGE,
    });
    const assignments = listed.map((read): WorklistEntry => ({
      ...entryOf(read),
      ...(!design && { intervalDays: intervalDays(read.case) }),
    }));
    const pages = Math.max(1, Math.ceil((await prisma.assignment.count({ where })) / WORKLIST_PAGE));
    const { offered, resumesAt } = await upcoming(prisma, studyId, readerId);
    if (offered && page === pages)
      assignments.push(entryOf({ ...offered, position: await nextPosition(prisma, studyId, readerId) }));
    const started = await prisma.assignment.findFirst({
      where: { ...where, submittedAt: null, startedAt: { not: null } },
      orderBy: inListOrder('asc'),
    });
    const nextAssignmentId = started?.id ?? (await nextRead(prisma, studyId, readerId));
    return {
      assignments,
      pages,
      progress: await progressOf(prisma, studyId, readerId),
      skipped: await prisma.assignment.count({
        where: { readerId, protocol: { studyId }, withdrawal: 'skipped' },
      }),
      nextAssignmentId,
      canClaim: nextAssignmentId === null && (await poolHasWorkFor(prisma, studyId, readerId)),
      resumesAt: resumesAt?.toISOString() ?? null,
      hasSeenTooMuch: await hasSeenTooMuch(prisma, studyId, readerId, roles),
      instructions: design && roles.includes(design.role) ? protocol.instructions : '',
    };
  },
);

/** A reader holds one unfinished case at a time, so that nobody can empty the pool and leave. */
export const claimRead = defineUseCase(readingApi.claim, (app, actor, { studyId }) =>
  app.prisma.$transaction(async (tx) => {
    await requireStudy(tx, actor, studyId);
    const readerId = requireUser(actor).id;
    // Claims run side by side, but not beside a freeze, nor beside another of the same reader's.
    await tx.$queryRaw`SELECT 1 FROM "Study" WHERE id = ${studyId} FOR SHARE`;
    await tx.$queryRaw`SELECT 1 FROM "Member" WHERE "studyId" = ${studyId} AND "userId" = ${readerId} FOR UPDATE`;
    const held = await nextRead(tx, studyId, readerId);
    const claimant = held ? null : await claimantIn(tx, studyId, readerId);
    return { nextAssignmentId: claimant ? await claimFromPool(tx, claimant) : held };
  }),
);
