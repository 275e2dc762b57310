import { ApiError } from '@/lib/contracts/api-error';
import type { Transaction } from '../db/transaction';

/** For a read that was not found. Only its own reader learns why. */
export async function refuseErasedRead(
  db: Transaction,
  assignmentId: string,
  readerId: string,
): Promise<void> {
  if ((await db.erasedRead.count({ where: { assignmentId, readerId } })) > 0)
    throw new ApiError(
      'gone',
      'This case’s patient has been withdrawn from the study. The case is erased, with your answers to it. Your other cases are as you left them.',
    );
}

/** The highest number by which a physician knew a case that is now erased. */
export async function lastErasedPosition(
  db: Transaction,
  studyId: string,
  readerId: string,
): Promise<number> {
  const { _max } = await db.erasedRead.aggregate({ where: { studyId, readerId }, _max: { position: true } });
  return _max.position ?? 0;
}
