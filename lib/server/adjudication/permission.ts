import { ApiError } from '@/lib/contracts/api-error';
import type { Actor } from '../auth/actor';
import { requireReadsLocked, requireStudy, requireUser } from '../auth/permissions';
import type { Transaction } from '../db/transaction';

export interface Adjudicator {
  userId: string;
  ownCases: boolean;
}

/** Null for one who does not hold the permission. */
export const adjudicatorIn = (
  db: Transaction,
  studyId: string,
  userId: string,
): Promise<Adjudicator | null> =>
  db.member.findUnique({ where: { studyId_userId_role: { studyId, userId, role: 'adjudicator' } } });

/** A case is one's own for any purpose for which one was given it, even if one then skipped it. */
export async function isBarredFrom(
  db: Transaction,
  { userId, ownCases }: Adjudicator,
  caseId: string,
): Promise<boolean> {
  return (
    !ownCases &&
    (await db.assignment.count({ where: { caseId, readerId: userId, purpose: { not: 'preview' } } })) > 0
  );
}

export async function mayAdjudicateCase(db: Transaction, userId: string, caseId: string): Promise<boolean> {
  const review = await db.caseReview.findUnique({ where: { caseId } });
  const adjudicator = review && (await adjudicatorIn(db, review.studyId, userId));
  return adjudicator !== null && !(await isBarredFrom(db, adjudicator, caseId));
}

export async function requireAdjudicator(
  db: Transaction,
  actor: Actor,
  studyId: string,
  caseId: string,
): Promise<Adjudicator> {
  await requireStudy(db, actor, studyId);
  const adjudicator = await adjudicatorIn(db, studyId, requireUser(actor).id);
  if (!adjudicator) throw new ApiError('forbidden', 'Only an adjudicator of this study can do this.');
  if (!(await db.case.findFirst({ where: { id: caseId, studyId }, select: { id: true } })))
    throw new ApiError('notFound', 'There is no such case.');
  if (await isBarredFrom(db, adjudicator, caseId))
    throw new ApiError('forbidden', 'You were a reader of this case, so another adjudicator must decide it.');
  await requireReadsLocked(db, actor, studyId);
  return adjudicator;
}
