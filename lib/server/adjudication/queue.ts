import { adjudicationApi, type QueuedCase, type QueuePart } from '@/lib/contracts/adjudication';
import { ApiError } from '@/lib/contracts/api-error';
import { requireReadsLocked, requireStudy } from '../auth/permissions';
import { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { adjudicatorIn, type Adjudicator } from './permission';

const PAGE = 100;

const PARTS: Record<QueuePart, Prisma.Sql> = {
  open: Prisma.sql`disputed + escalated > 0`,
  decided: Prisma.sql`disputed + escalated = 0 AND decided > 0`,
  agreed: Prisma.sql`disputed + escalated + decided = 0 AND agreed > 0`,
};

const isOwn = (adjudicator: Adjudicator | null): Prisma.Sql =>
  adjudicator && !adjudicator.ownCases
    ? Prisma.sql`EXISTS (SELECT FROM "Assignment" WHERE "caseId" = r."caseId" AND "readerId" = ${adjudicator.userId} AND purpose <> 'preview')`
    : Prisma.sql`false`;

/** The first after this case that the adjudicator may decide, else the first before it. */
export async function nextOpenCase(
  db: Transaction,
  adjudicator: Adjudicator,
  studyId: string,
  caseNumber: number,
): Promise<string | null> {
  const [next] = await db.$queryRaw<({ caseId: string } | undefined)[]>`
    SELECT "caseId" FROM "CaseReview" r
    WHERE "studyId" = ${studyId} AND ${PARTS.open} AND "caseNumber" <> ${caseNumber} AND NOT ${isOwn(adjudicator)}
    ORDER BY "caseNumber" < ${caseNumber}, "caseNumber" LIMIT 1`;
  return next?.caseId ?? null;
}

export async function queueTotals(db: Transaction, studyId: string): Promise<Record<QueuePart, number>> {
  const [totals] = await db.$queryRaw<Record<QueuePart, number>[]>`
    SELECT count(*) FILTER (WHERE ${PARTS.open})::int AS open, count(*) FILTER (WHERE ${PARTS.decided})::int AS decided,
      count(*) FILTER (WHERE ${PARTS.agreed})::int AS agreed
    FROM "CaseReview" WHERE "studyId" = ${studyId}`;
  return totals;
}

export const getQueue = defineUseCase(
  adjudicationApi.queue,
  async ({ prisma }, actor, { studyId, part, after }) => {
    const { roles } = await requireStudy(prisma, actor, studyId);
    if (!actor.isOperator && !roles.includes('pi') && !roles.includes('adjudicator'))
      throw new ApiError('forbidden', 'Only a PI or an adjudicator of this study can see its disagreements.');
    await requireReadsLocked(prisma, actor, studyId);
    const adjudicator = actor.user && (await adjudicatorIn(prisma, studyId, actor.user.id));
    const cases = await prisma.$queryRaw<QueuedCase[]>`
    SELECT r.*, ${isOwn(adjudicator)} AS "isOwn" FROM "CaseReview" r
    WHERE "studyId" = ${studyId} AND ${PARTS[part]} AND "caseNumber" > ${after} ORDER BY "caseNumber" LIMIT ${PAGE + 1}`;
    return {
      cases: cases.slice(0, PAGE),
      next: cases.length > PAGE ? cases[PAGE - 1].caseNumber : null,
      totals: await queueTotals(prisma, studyId),
      adjudicators: await prisma.member.count({ where: { studyId, role: 'adjudicator' } }),
    };
  },
);
