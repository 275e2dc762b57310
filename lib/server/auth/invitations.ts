import { accountsApi } from '@/lib/contracts/accounts';
import { ApiError } from '@/lib/contracts/api-error';
import { peopleApi } from '@/lib/contracts/people';
import type { Role } from '@/lib/domain/study/roles';
import type { App } from '../app';
import { audit } from '../audit';
import { defineUseCase } from '../use-case';
import { OPERATOR, type Actor } from './actor';
import { newLink, type OneTimeLink } from './links';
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
