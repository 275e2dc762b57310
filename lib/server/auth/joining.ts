import { randomUUID } from 'node:crypto';
import { accountsApi } from '@/lib/contracts/accounts';
import { ApiError } from '@/lib/contracts/api-error';
import type { Experience } from '@/lib/domain/study/experience';
import type { Role } from '@/lib/domain/study/roles';
import type { App } from '../app';
import { audit } from '../audit';
import type { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { requirePerson } from '../people/accounts';
import { grantRoles } from '../studies/members';
import { defineUseCase, type Exchange } from '../use-case';
import { admit } from './admit';
import { refuseLink } from './attempts';
import { spentLink, unexpired } from './links';
import { PASSWORD_PROVIDER } from './password-check';

export interface Newcomer extends Partial<Experience> {
  name: string;
  email: string;
  signsInWith: { password: string } | { providerId: string; accountId: string };
}

const usable = (token: string): Prisma.InvitationWhereInput => ({ ...unexpired(token), usedAt: null });

export async function requireInvitation(
  app: App,
  exchange: Exchange,
  token: string,
): Promise<{ studyName: string | null; role: Role | null }> {
  const found = await app.prisma.invitation.findFirst({ where: usable(token), include: { study: true } });
  return found ? { studyName: found.study?.name ?? null, role: found.role } : refuseLink(app, exchange);
}

export const viewInvitation = defineUseCase(accountsApi.viewInvitation, (app, _, { token }, exchange) =>
  requireInvitation(app, exchange, token),
);

async function createUser(tx: Transaction, person: Newcomer): Promise<string> {
  const { name, email, signsInWith, specialty, seniority, experienceYears } = person;
  if (await tx.user.findUnique({ where: { email } })) {
    throw new ApiError('conflict', 'This email already has an account. Sign in, then open the link again.');
  }
  const id = randomUUID();
  const account = { id: randomUUID(), providerId: PASSWORD_PROVIDER, accountId: id, ...signsInWith };
  await tx.user.create({
    data: { id, name, email, specialty, seniority, experienceYears, accounts: { create: account } },
  });
  return id;
}

/** The only way to an account. */
export function spendInvitation(
  app: App,
  token: string,
  who: Newcomer | { id: string },
): Promise<{ userId: string; studyId: string | null }> {
  return app.prisma.$transaction(async (tx) => {
    const [invitation] = await tx.invitation.updateManyAndReturn({
      where: usable(token),
      data: { usedAt: new Date() },
    });
    if (!invitation) throw spentLink();
    const { studyId, role } = invitation;
    const userId = 'id' in who ? who.id : await createUser(tx, who);
    if (studyId && role) await grantRoles(tx, studyId, userId, [role]);
    else await tx.user.update({ where: { id: userId }, data: { isAdmin: true } });
    await audit(tx, userId, {
      action: 'invitation.accept',
      subjectId: invitation.id,
      studyId,
      detail: { role },
    });
    return { userId, studyId };
  });
}

export const acceptInvitation = defineUseCase(
  accountsApi.acceptInvitation,
  async (app, actor, { token, account }, exchange) => {
    await requireInvitation(app, exchange, token);
    if (!account) return spendInvitation(app, token, requirePerson(actor));
    const signsInWith = { password: await app.auth.hashPassword(account.password) };
    const accepted = await spendInvitation(app, token, { ...account, signsInWith });
    await admit(app, actor, exchange, accepted.userId);
    return accepted;
  },
);
