import type { User } from '@/lib/contracts/accounts';
import { ApiError } from '@/lib/contracts/api-error';
import type { Role } from '@/lib/domain/study/roles';
import type { Study } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import type { Actor } from './actor';

export function requireUser(actor: Actor): User {
  if (actor.isOperator) throw new ApiError('forbidden', 'This needs a signed-in person.');
  if (!actor.user) throw new ApiError('signedOut', 'Sign in to go on.');
  return actor.user;
}

export const isAdministrator = (actor: Actor): boolean => actor.isOperator || requireUser(actor).isAdmin;

export function requireAdministrator(actor: Actor): void {
  if (!isAdministrator(actor)) throw new ApiError('forbidden', 'Only an administrator can do this.');
}

export interface StudyAccess {
  study: Study;
  roles: Role[];
}

/** To an outsider, a study that exists looks like one that does not. */
export async function requireStudy(db: Transaction, actor: Actor, studyId: string): Promise<StudyAccess> {
  const seesAll = isAdministrator(actor);
  const study = await db.study.findUnique({
    where: { id: studyId },
    include: { members: { where: { userId: actor.user?.id ?? '' } } },
  });
  if (!study || (!seesAll && study.members.length === 0))
    throw new ApiError('notFound', 'There is no such study.');
  return { study, roles: study.members.map((member) => member.role) };
}

/** An administrator is no PI: to see a study's data they must give themselves the role, which is audited. */
export async function requirePi(db: Transaction, actor: Actor, studyId: string): Promise<StudyAccess> {
  const access = await requireStudy(db, actor, studyId);
  if (!actor.isOperator && !access.roles.includes('pi')) {
    throw new ApiError('forbidden', 'Only a PI of this study can do this.');
  }
  return access;
}

export async function requireManager(db: Transaction, actor: Actor, studyId: string): Promise<StudyAccess> {
  return isAdministrator(actor) ? requireStudy(db, actor, studyId) : requirePi(db, actor, studyId);
}

/** Anyone at this machine can open the demo, so no real patient or person may get into it. */
export function refuseDemo({ study }: StudyAccess): void {
  if (study.isDemo) {
    throw new ApiError(
      'forbidden',
      'The demo study takes no new cases or people. An administrator can create a study.',
    );
  }
}
