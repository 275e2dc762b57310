import { ApiError } from '@/lib/contracts/api-error';
import { readingApi } from '@/lib/contracts/reading';
import type { ReopenReason } from '@/lib/domain/study/reopening';
import { settleCases } from '../adjudication/settle';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import type { Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { lockAssignment, type OwnAssignment } from './own-assignment';
import { readsIn } from './turns';

/**
 * Adjudication locks only main reads. So that the rest do not stand out as checks, a reader loses
 * every read that they had submitted when one of theirs was locked.
 */
async function isLocked(db: Transaction, read: OwnAssignment): Promise<boolean> {
  if (read.lockedAt) return true;
  if (!read.submittedAt || read.design === null || read.role !== 'physician') return false;
  const where = {
    ...readsIn(read.studyId, read.readerId),
    purpose: 'main' as const,
    lockedAt: { gte: read.submittedAt },
  };
  return (await db.assignment.count({ where })) > 0;
}

/** Why the reader cannot reopen the read, or null. */
export async function whyFinal(db: Transaction, read: OwnAssignment): Promise<string | null> {
  if (read.protocol.reopening === 'never') return 'The protocol lets nobody reopen a submitted read.';
  if (await isLocked(db, read)) return 'This read is locked and cannot be reopened.';
  return read.protocol.reopening === 'pi' ? 'Only a PI can reopen a submitted read in this study.' : null;
}

export async function reopenAssignment(
  tx: Transaction,
  actor: Actor,
  { id, caseId, studyId }: Pick<OwnAssignment, 'id' | 'caseId' | 'studyId'>,
  reason: ReopenReason,
): Promise<void> {
  await tx.assignment.update({ where: { id }, data: { submittedAt: null } });
  await settleCases(tx, [caseId]);
  await audit(tx, actor, { action: 'read.reopen', subjectId: id, studyId, detail: { reason } });
}

export const reopenRead = defineUseCase(readingApi.reopen, (app, actor, { assignmentId, reason }) =>
  app.prisma.$transaction(async (tx) => {
    const read = await lockAssignment(tx, actor, assignmentId);
    if (!read.submittedAt) return {};
    const refusal = await whyFinal(tx, read);
    if (refusal) throw new ApiError('conflict', refusal);
    await reopenAssignment(tx, actor, read, reason);
    return {};
  }),
);
