import { accountsApi, type User } from '@/lib/contracts/accounts';
import { ApiError } from '@/lib/contracts/api-error';
import { peopleApi } from '@/lib/contracts/people';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { endTokensOf } from '../auth/end-tokens';
import { requireAdministrator, requireUser } from '../auth/permissions';
import type { User as UserRow } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { deactivateMember } from './deactivation';

export function requirePerson(actor: Actor): User {
  const user = requireUser(actor);
  if (user.kind !== 'person')
    throw new ApiError('forbidden', 'A demo account cannot do this. Sign out first.');
  return user;
}

export async function requireAccount(db: Transaction, userId: string): Promise<UserRow> {
  const user = await db.user.findFirst({ where: { id: userId, kind: 'person' } });
  if (!user) throw new ApiError('notFound', 'There is no such account.');
  return user;
}

export const listUsers = defineUseCase(accountsApi.listUsers, async (app, actor) => {
  requireAdministrator(actor);
  const users = await app.prisma.user.findMany({
    where: { kind: 'person' },
    orderBy: { name: 'asc' },
    include: { secondFactor: { select: { confirmedAt: true } } },
  });
  return {
    users: users.map((user) => ({
      ...user,
      deactivatedAt: user.deactivatedAt?.toISOString() ?? null,
      hasTwoStep: Boolean(user.secondFactor?.confirmedAt),
    })),
  };
});

export const getProfile = defineUseCase(peopleApi.profile, (app, actor) =>
  requireAccount(app.prisma, requirePerson(actor).id),
);

export const setProfile = defineUseCase(peopleApi.setProfile, (app, actor, profile) =>
  app.prisma.$transaction(async (tx) => {
    const { id, name } = requirePerson(actor);
    await tx.user.update({ where: { id }, data: profile });
    // The trail shows people by their present name, so it keeps the one before.
    const detail = name === profile.name ? undefined : { formerName: name };
    await audit(tx, actor, { action: 'profile.set', subjectId: id, studyId: null, detail });
    return {};
  }),
);

/** Reactivating lets the person sign in. Each study's PI decides whether they read there again. */
export const setAccountActive = defineUseCase(peopleApi.setAccountActive, (app, actor, { userId, active }) =>
  app.prisma.$transaction(async (tx) => {
    requireAdministrator(actor);
    if (!active && userId === actor.user?.id)
      throw new ApiError('conflict', 'You cannot deactivate your own account. Another administrator can.');
    const { deactivatedAt } = await requireAccount(tx, userId);
    if (active === (deactivatedAt === null)) return {};
    await tx.user.update({ where: { id: userId }, data: { deactivatedAt: active ? null : new Date() } });
    await audit(tx, actor, {
      action: active ? 'account.reactivate' : 'account.deactivate',
      subjectId: userId,
      studyId: null,
    });
    if (active) return {};
    await tx.session.deleteMany({ where: { userId } });
    await tx.passwordReset.deleteMany({ where: { userId } });
    await endTokensOf(tx, userId);
    const studies = await tx.member.findMany({
      where: { userId },
      distinct: 'studyId',
      orderBy: { studyId: 'asc' },
    });
    for (const { studyId } of studies) await deactivateMember(tx, actor, studyId, userId);
    return {};
  }),
);
