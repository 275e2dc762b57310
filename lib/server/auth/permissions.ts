import type { User } from '@/lib/contracts/accounts';
import { ApiError } from '@/lib/contracts/api-error';
import type { Role } from '@/lib/domain/study/roles';
import type { Secret, Study } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { hasUnlockedReads, unblind } from '../studies/unblinding';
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
  const isBeyondToken = (actor.token?.studyId ?? studyId) !== studyId;
  if (!study || isBeyondToken || (!seesAll && study.members.length === 0))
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

/** For a page that leaves out what unblinds, instead of refusing. Records nothing. */
export async function isBlinded(db: Transaction, actor: Actor, studyId: string): Promise<boolean> {
  return actor.user !== null && hasUnlockedReads(db, studyId, actor.user.id);
}

/**
 * For a member who may be no PI, such as an adjudicator. Blinding follows the person: it refuses one who
 * has reads to finish, and otherwise locks their reads and notes the look. So call it only to show the secret.
 *
 * - `reads`: results, peers' reads, the schedule, the audit trail.
 * - `answers`: reference answers and model names, and anything that holds them, such as an export.
 * - `identities`: the key table.
 */
export async function requireReadsLocked(
  db: Transaction,
  actor: Actor,
  studyId: string,
  secret: Secret = 'reads',
): Promise<void> {
  if (actor.isOperator || (await unblind(db, studyId, requireUser(actor).id, secret))) return;
  throw new ApiError(
    'forbidden',
    'You are also a reader in this study, so this stays hidden until you have submitted all your own reads.',
  );
}

/** A PI, who is to see something that readers are blinded to. */
export async function requireUnblinded(
  db: Transaction,
  actor: Actor,
  studyId: string,
  secret: Secret = 'reads',
): Promise<StudyAccess> {
  const access = await requirePi(db, actor, studyId);
  await requireReadsLocked(db, actor, studyId, secret);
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
