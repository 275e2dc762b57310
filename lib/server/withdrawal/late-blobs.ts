import type { App } from '../app';
import type { Case, DiscardedBlob } from '../db/generated/client';
import { lockStudy, type Transaction } from '../db/transaction';

/**
 * For a blob that a job stored after its patient had gone. The study's newest withdrawal is taken up again, and
 * removes it. Call it with the study locked.
 */
export async function discardLateBlob(
  tx: Transaction,
  studyId: string,
  blob: Pick<DiscardedBlob, 'hash' | 'kind' | 'madeFrom'>,
): Promise<void> {
  const { patientId } = await tx.patientWithdrawal.findFirstOrThrow({
    where: { studyId },
    orderBy: { erasedAt: 'desc' },
  });
  await tx.patientWithdrawal.update({ where: { patientId }, data: { finishedAt: null } });
  await tx.discardedBlob.createMany({ data: { ...blob, patientId }, skipDuplicates: true });
}

/** For a registration that its case did not take, having been corrected or erased meanwhile. */
export function noteUnusedRegistration(
  { prisma }: App,
  { id: caseId, studyId }: Case,
  hash: string,
  madeFrom: string[],
): Promise<void> {
  return prisma.$transaction(async (tx) => {
    await lockStudy(tx, studyId);
    if ((await tx.case.count({ where: { id: caseId } })) === 0)
      return discardLateBlob(tx, studyId, { hash, kind: 'registration', madeFrom });
    await tx.replacedRegistration.createMany({ data: { caseId, hash }, skipDuplicates: true });
  });
}
