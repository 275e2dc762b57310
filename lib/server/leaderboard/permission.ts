import { ApiError } from '@/lib/contracts/api-error';
import { seesRuns } from '@/lib/domain/leaderboard/tally';
import type { Actor } from '../auth/actor';
import { requireReadsLocked, requireStudy, requireUnblinded, type StudyAccess } from '../auth/permissions';
import type { Transaction } from '../db/transaction';

/** A PI or an adjudicator, who may look at runs and overrule their scores. Runs show reference answers and models' names. */
export async function requireRunViewer(db: Transaction, actor: Actor, studyId: string): Promise<StudyAccess> {
  const access = await requireStudy(db, actor, studyId);
  if (!actor.isOperator && !seesRuns(access.roles))
    throw new ApiError('forbidden', 'Only a PI or an adjudicator of this study can see its runs.');
  await requireReadsLocked(db, actor, studyId, 'answers');
  return access;
}

/** A PI, who may add, change and remove runs. */
export const requireRunManager = (db: Transaction, actor: Actor, studyId: string): Promise<StudyAccess> =>
  requireUnblinded(db, actor, studyId, 'answers');
