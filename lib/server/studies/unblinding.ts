import type { Prisma, Secret } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { poolHasWorkFor } from './pool';

const readsOf = (studyId: string, readerId: string): Prisma.AssignmentWhereInput => ({
  readerId,
  protocol: { studyId },
  purpose: { not: 'preview' },
  withdrawnAt: null,
});

export async function hasUnlockedReads(db: Transaction, studyId: string, userId: string): Promise<boolean> {
  const where = { ...readsOf(studyId, userId), submittedAt: null };
  if (await db.assignment.findFirst({ where, select: { id: true } })) return true;
  return poolHasWorkFor(db, studyId, userId);
}

/** Makes submitted reads final, so that nobody can reopen them. */
export async function lockReads(db: Transaction, where: Prisma.AssignmentWhereInput): Promise<void> {
  await db.assignment.updateMany({
    where: { ...where, submittedAt: { not: null }, lockedAt: null },
    data: { lockedAt: new Date() },
  });
}

/** For a look that spoils no other case, but would let a reader go back and mend a check. */
export const lockOwnReads = (db: Transaction, studyId: string, userId: string): Promise<void> =>
  lockReads(db, readsOf(studyId, userId));

/** Notes that a person is shown a secret. False, and nothing noted, while they have reads to finish. */
export async function unblind(
  db: Transaction,
  studyId: string,
  userId: string,
  secret: Secret,
): Promise<boolean> {
  if (await hasUnlockedReads(db, studyId, userId)) return false;
  await lockOwnReads(db, studyId, userId);
  const at = new Date();
  await db.$executeRaw`
    INSERT INTO "Unblinding" ("studyId", "userId", secret, at) VALUES (${studyId}, ${userId}, ${secret}::"Secret", ${at})
    ON CONFLICT ("studyId", "userId", secret) DO UPDATE SET at = excluded.at`;
  // A read may have been reopened or assigned since the first check.
  return !(await hasUnlockedReads(db, studyId, userId));
}
