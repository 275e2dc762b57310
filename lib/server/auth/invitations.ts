import { randomBytes, randomUUID } from 'node:crypto';
import { accountsApi } from '@/lib/contracts/accounts';
import { ApiError } from '@/lib/contracts/api-error';
import type { Role } from '@/lib/domain/study/roles';
import type { App } from '../app';
import { audit } from '../audit';
import type { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { sha256 } from '../storage/blob-store';
import { grantRoles } from '../studies/members';
import { defineUseCase } from '../use-case';
import { OPERATOR, type Actor } from './actor';
import { refuseDemo, requireAdministrator, requireManager, requireUser } from './permissions';
import { hasAdministrator } from './session';

const VALID_MS = 7 * 86_400_000;
const SPENT = 'This link has been used, or has expired. Ask for a new one.';

async function createLink(
  app: App,
  actor: Actor,
  grant: { studyId: string | null; role: Role | null },
): Promise<{ path: string; expiresAt: string }> {
  const token = randomBytes(24).toString('base64url');
  const expiresAt = new Date(Date.now() + VALID_MS);
  await app.prisma.$transaction(async (tx) => {
    const { id } = await tx.invitation.create({ data: { ...grant, tokenHash: sha256(token), expiresAt } });
    await audit(tx, actor, {
      action: 'invitation.create',
      subjectId: id,
      studyId: grant.studyId,
      detail: { role: grant.role },
    });
  });
  // After the #, which browsers send to no server.
  return { path: `/join#${token}`, expiresAt: expiresAt.toISOString() };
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

const usable = (token: string): Prisma.InvitationWhereInput => ({
  tokenHash: sha256(token),
  usedAt: null,
  expiresAt: { gt: new Date() },
});

export const viewInvitation = defineUseCase(accountsApi.viewInvitation, async (app, _, { token }) => {
  const invitation = await app.prisma.invitation.findFirst({
    where: usable(token),
    include: { study: true },
  });
  if (!invitation) throw new ApiError('notFound', SPENT);
  return { studyName: invitation.study?.name ?? null, role: invitation.role };
});

async function createUser(
  tx: Transaction,
  person: { name: string; email: string; passwordHash: string },
): Promise<string> {
  const { name, email, passwordHash } = person;
  if (await tx.user.findUnique({ where: { email } })) {
    throw new ApiError('conflict', 'This email already has an account. Sign in, then open the link again.');
  }
  const id = randomUUID();
  const credential = { id: randomUUID(), providerId: 'credential', accountId: id, password: passwordHash };
  await tx.user.create({ data: { id, name, email, accounts: { create: credential } } });
  return id;
}

function signedInPerson(actor: Actor): string {
  const user = requireUser(actor);
  if (user.kind !== 'person') throw new ApiError('forbidden', 'A demo account cannot accept an invitation.');
  return user.id;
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
      if (!invitation) throw new ApiError('notFound', SPENT);
      const { studyId, role } = invitation;
      const userId = person ? await createUser(tx, person) : signedInPerson(actor);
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
