import { randomUUID } from 'node:crypto';
import { ApiError } from '@/lib/contracts/api-error';
import { peopleApi } from '@/lib/contracts/people';
import type { App } from '../app';
import { audit } from '../audit';
import type { Transaction } from '../db/transaction';
import { requireAccount, requirePerson } from '../people/accounts';
import { defineUseCase, type Exchange } from '../use-case';
import { admit, renewSession } from './admit';
import { refuseLink } from './attempts';
import { endTokensOf } from './end-tokens';
import { newLink, spentLink, unexpired } from './links';
import { requireFreshSignIn } from './live-session';
import { isPasswordOf, PASSWORD_PROVIDER } from './password-check';
import { requireAdministrator } from './permissions';

const VALID_DAYS = 1;

/** Ends the other sessions too: a password is often changed because someone else knows it. */
async function setPassword(
  tx: Transaction,
  userId: string,
  password: string,
  ownSessionId = '',
): Promise<void> {
  const credential = { providerId: PASSWORD_PROVIDER, accountId: userId };
  await tx.account.upsert({
    where: { providerId_accountId: credential },
    create: { id: randomUUID(), userId, password, ...credential },
    update: { password },
  });
  await tx.session.deleteMany({ where: { userId, NOT: { id: ownSessionId } } });
  await tx.passwordReset.deleteMany({ where: { userId } });
}

/** The administrator never learns the password. The old one works until the link is used. */
export const makeResetLink = defineUseCase(peopleApi.makeResetLink, (app, actor, { userId }) =>
  app.prisma.$transaction(async (tx) => {
    requireAdministrator(actor);
    if (userId === actor.user?.id) requireFreshSignIn(actor);
    const { deactivatedAt } = await requireAccount(tx, userId);
    if (deactivatedAt) throw new ApiError('conflict', 'This account is deactivated. Reactivate it first.');
    const { link, stored } = newLink('/reset', VALID_DAYS);
    await tx.passwordReset.upsert({ where: { userId }, create: { userId, ...stored }, update: stored });
    await audit(tx, actor, { action: 'password.makeLink', subjectId: userId, studyId: null });
    return link;
  }),
);

async function requireReset(
  app: App,
  exchange: Exchange,
  token: string,
): Promise<{ id: string; email: string }> {
  const reset = await app.prisma.passwordReset.findFirst({
    where: unexpired(token),
    include: { user: true },
  });
  return reset?.user ?? refuseLink(app, exchange);
}

export const viewReset = defineUseCase(peopleApi.viewReset, (app, _, { token }, exchange) =>
  requireReset(app, exchange, token),
);

export const resetPassword = defineUseCase(
  peopleApi.resetPassword,
  async (app, actor, { token, password }, exchange) => {
    const userId = (await requireReset(app, exchange, token)).id;
    const passwordHash = await app.auth.hashPassword(password);
    await app.prisma.$transaction(async (tx) => {
      if ((await tx.passwordReset.deleteMany({ where: unexpired(token) })).count === 0) throw spentLink();
      await setPassword(tx, userId, passwordHash);
      // A reset is how an account is taken back, so whatever an intruder may have added goes too.
      await endTokensOf(tx, userId);
      await tx.account.deleteMany({ where: { userId, NOT: { providerId: PASSWORD_PROVIDER } } });
      await audit(tx, userId, { action: 'password.reset', subjectId: userId, studyId: null });
    });
    return admit(app, actor, exchange, userId);
  },
);

export const changePassword = defineUseCase(
  peopleApi.changePassword,
  async (app, actor, { current, password }, exchange) => {
    const { id: userId, email } = requirePerson(actor);
    if (!(await isPasswordOf(app, exchange, email, current)))
      throw new ApiError('invalid', 'That is not your current password.');
    const passwordHash = await app.auth.hashPassword(password);
    await app.prisma.$transaction(async (tx) => {
      await setPassword(tx, userId, passwordHash, actor.session?.id);
      await audit(tx, actor, { action: 'password.change', subjectId: userId, studyId: null });
    });
    await renewSession(app, actor, exchange);
    return {};
  },
);
