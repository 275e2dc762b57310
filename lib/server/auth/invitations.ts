import { randomUUID } from 'node:crypto';
import { accountsApi } from '@/lib/contracts/accounts';
import { ApiError } from '@/lib/contracts/api-error';
import { peopleApi } from '@/lib/contracts/people';
import type { Experience } from '@/lib/domain/study/experience';
import type { Role } from '@/lib/domain/study/roles';
import type { App } from '../app';
import { audit } from '../audit';
import type { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { requirePerson } from '../people/accounts';
import { grantRoles } from '../studies/members';
import { defineUseCase } from '../use-case';
import { OPERATOR, type Actor } from './actor';
import { newLink, spentLink, unexpired, type OneTimeLink } from './links';
import { refuseDemo, requireAdministrator, requireManager } from './permissions';
import { hasAdministrator } from './session';

const VALID_DAYS = 7;

async function createLink(
  app: App,
  actor: Actor,
  grant: { studyId: string | null; role: Role | null },
): Promise<OneTimeLink> {
  const { link, stored } = newLink('/join', VALID_DAYS);
  await app.prisma.$transaction(async (tx) => {
    const { id } = await tx.invitation.create({ data: { ...grant, ...stored } });
    await audit(tx, actor, {
      action: 'invitation.create',
      subjectId: id,
      studyId: grant.studyId,
      detail: { role: grant.role },
    });
  });
  return link;
}

/** While there is no administrator, each start prints a link and withdraws the one before. */
export async function firstAdministratorLink(app: App): Promise<string | null> {
  if (await hasAdministrator(app)) return null;
  await app.prisma.invitation.deleteMany({ where: { studyId: null } });
  return (await createLink(app, OPERATOR, { studyId: null, role: null })).path;
}

export const inviteAdministrator = defineUseCase(accountsApi.inviteAdministrator, async (app, actor) => {
  requireAdministrator(actor);
  return createLink(app, actor, { studyId: null, role: null });
});

export const invite = defineUseCase(accountsApi.invite, async (app, actor, grant) => {
  refuseDemo(await requireManager(app.prisma, actor, grant.studyId));
  return createLink(app, actor, grant);
});

export const listInvitations = defineUseCase(peopleApi.openInvitations, async (app, actor, { studyId }) => {
  await requireManager(app.prisma, actor, studyId);
  const open = await app.prisma.invitation.findMany({
    where: { studyId, usedAt: null, expiresAt: { gt: new Date() } },
    orderBy: { expiresAt: 'desc' },
  });
  return { invitations: open.map((each) => ({ ...each, expiresAt: each.expiresAt.toISOString() })) };
});

export const withdrawInvitation = defineUseCase(
  peopleApi.withdrawInvitation,
  (app, actor, { studyId, invitationId: id }) =>
    app.prisma.$transaction(async (tx) => {
      await requireManager(tx, actor, studyId);
      const { count } = await tx.invitation.deleteMany({ where: { id, studyId, usedAt: null } });
      if (count === 0) throw new ApiError('conflict', 'This link has already been used or withdrawn.');
      await audit(tx, actor, { action: 'invitation.withdraw', subjectId: id, studyId });
      return {};
    }),
);

const usable = (token: string): Prisma.InvitationWhereInput => ({ ...unexpired(token), usedAt: null });

export const viewInvitation = defineUseCase(accountsApi.viewInvitation, async (app, _, { token }) => {
  const invitation = await app.prisma.invitation.findFirst({
    where: usable(token),
    include: { study: true },
  });
  if (!invitation) throw spentLink();
  return { studyName: invitation.study?.name ?? null, role: invitation.role };
});

async function createUser(
  tx: Transaction,
  person: Partial<Experience> & { name: string; email: string; passwordHash: string },
): Promise<string> {
  const { name, email, passwordHash, specialty, seniority, experienceYears } = person;
  if (await tx.user.findUnique({ where: { email } })) {
    throw new ApiError('conflict', 'This email already has an account. Sign in, then open the link again.');
  }
  const id = randomUUID();
  const credential = { id: randomUUID(), providerId: 'credential', accountId: id, password: passwordHash };
  await tx.user.create({
    data: { id, name, email, specialty, seniority, experienceYears, accounts: { create: credential } },
  });
  return id;
}

export const acceptInvitation = defineUseCase(
  accountsApi.acceptInvitation,
  async (app, actor, input, exchange) => {
    const { token, account } = input;
    const person = account && { ...account, passwordHash: await app.auth.hashPassword(account.password) };
    const accepted = await app.prisma.$transaction(async (tx) => {
      const [invitation] = await tx.invitation.updateManyAndReturn({
        where: usable(token),
        data: { usedAt: new Date() },
      });
      if (!invitation) throw spentLink();
      const { studyId, role } = invitation;
      const userId = person ? await createUser(tx, person) : requirePerson(actor).id;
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
    if (person) await app.auth.startSession(exchange, accepted.userId);
    return accepted;
  },
);
