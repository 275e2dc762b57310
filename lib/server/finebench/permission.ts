import { ApiError } from '@/lib/contracts/api-error';
import type { Actor } from '../auth/actor';
import { requireReadsLocked, requireStudy } from '../auth/permissions';
import type { Transaction } from '../db/transaction';

/** A PI or an annotator. Facts are the questions' answers, which an annotator sees anyway and a physician must not. */
export async function requireCurator(db: Transaction, actor: Actor, studyId: string): Promise<void> {
  const { roles } = await requireStudy(db, actor, studyId);
  if (!actor.isOperator && !roles.includes('pi') && !roles.includes('annotator'))
    throw new ApiError('forbidden', 'Only a PI or an annotator of this study can do this.');
  if (!roles.includes('annotator') || roles.includes('physician'))
    await requireReadsLocked(db, actor, studyId, 'answers');
}
