import { ApiError } from '@/lib/contracts/api-error';
import { peopleApi } from '@/lib/contracts/people';
import { audit } from '../audit';
import type { Transaction } from '../db/transaction';
import { requireAccount, requirePerson } from '../people/accounts';
import { defineUseCase } from '../use-case';
import { newLink, spentLink, unexpired } from './links';
import { requireAdministrator } from './permissions';

const VALID_DAYS = 1;

/** Ends every session too: a password is often changed because someone else knows it. */
async function setPassword(tx: Transaction, userId: string, passwordHash: string): Promise<void> {
  await tx.account.updateMany({
    where: { userId, providerId: 'credential' },
    data: { password: passwordHash },
  });
  await tx.session.deleteMany({ where: { userId } });
  await tx.passwordReset.deleteMany({ where: { userId } });
}

/** The administrator never learns the password. The old one works until the link is used. */
export const makeResetLink = defineUseCase(peopleApi.makeResetLink, (app, actor, { userId }) =>
  app.prisma.$transaction(async (tx) => {
    requireAdministrator(actor);
    const { deactivatedAt } = await requireAccount(tx, userId);
    if (deactivatedAt) throw new ApiError('conflict', 'This account is deactivated. Reactivate it first.');
    const { link, stored } = newLink('/reset', VALID_DAYS);
    await tx.passwordReset.upsert({ where: { userId }, create: { userId, ...stored }, update: stored });
    await audit(tx, actor, { action: 'password.makeLink', subjectId: userId, studyId: null });
    return link;
  }),
);

export const viewReset = defineUseCase(peopleApi.viewReset, async (app, _, { token }) => {
  const reset = await app.prisma.passwordReset.findFirst({
    where: unexpired(token),
    include: { user: true },
  });
  if (!reset) throw spentLink();
  return { email: reset.user.email };
});

export const resetPassword = defineUseCase(
  peopleApi.resetPassword,
  async (app, _, { token, password }, exchange) => {
    const reset = await app.prisma.passwordReset.findFirst({ where: unexpired(token) });
    if (!reset) throw spentLink();
    const { userId } = reset;
    const passwordHash = await app.auth.hashPassword(password);
    await app.prisma.$transaction(async (tx) => {
      if ((await tx.passwordReset.deleteMany({ where: unexpired(token) })).count === 0) throw spentLink();
      await setPassword(tx, userId, passwordHash);
      await audit(tx, userId, { action: 'password.reset', subjectId: userId, studyId: null });
    });
    await app.auth.startSession(exchange, userId);
    return {};
  },
);

export const changePassword = defineUseCase(
  peopleApi.changePassword,
  async (app, actor, { current, password }, exchange) => {
    const userId = requirePerson(actor).id;
    const account = await app.prisma.account.findFirst({ where: { userId, providerId: 'credential' } });
    if (!account?.password || !(await app.auth.verifyPassword(current, account.password)))
      throw new ApiError('invalid', 'That is not your current password.');
    const passwordHash = await app.auth.hashPassword(password);
    await app.prisma.$transaction(async (tx) => {
      await setPassword(tx, userId, passwordHash);
      await audit(tx, actor, { action: 'password.change', subjectId: userId, studyId: null });
    });
    await app.auth.startSession(exchange, userId);
    return {};
  },
);
