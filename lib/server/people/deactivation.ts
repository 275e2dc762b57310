import { ApiError } from '@/lib/contracts/api-error';
import { peopleApi } from '@/lib/contracts/people';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { lockStudy, type Transaction } from '../db/transaction';
import { assignCases } from '../studies/assign';
import { grantRoles, refuseLastPi, requireManagedMember } from '../studies/members';
import { defineUseCase } from '../use-case';

/** Their submitted reads stay and count. Their unread cases go to others, as the protocol says. */
export async function deactivateMember(
  tx: Transaction,
  actor: Actor,
  studyId: string,
  userId: string,
): Promise<void> {
  await lockStudy(tx, studyId);
  const roles = (await tx.member.findMany({ where: { studyId, userId } })).map(({ role }) => role);
  if (roles.length === 0) return;
  await tx.member.deleteMany({ where: { studyId, userId } });
  await tx.formerMember.create({ data: { studyId, userId, roles } });
  await assignCases(tx, studyId, { userId });
  await audit(tx, actor, { action: 'member.deactivate', subjectId: userId, studyId, detail: { roles } });
}

async function reactivateMember(
  tx: Transaction,
  actor: Actor,
  studyId: string,
  userId: string,
): Promise<void> {
  const former = await tx.formerMember.findUnique({ where: { studyId_userId: { studyId, userId } } });
  if (!former) return;
  const { roles } = former;
  await grantRoles(tx, studyId, userId, roles);
  await audit(tx, actor, { action: 'member.reactivate', subjectId: userId, studyId, detail: { roles } });
}

export const setMemberActive = defineUseCase(
  peopleApi.setMemberActive,
  (app, actor, { studyId, userId, active }) =>
    app.prisma.$transaction(async (tx) => {
      await requireManagedMember(tx, actor, studyId, userId);
      if (!active && userId === actor.user?.id && !actor.user.isAdmin)
        throw new ApiError('conflict', 'You cannot deactivate yourself. Another PI can.');
      if (!active) await refuseLastPi(tx, studyId, userId);
      await (active ? reactivateMember : deactivateMember)(tx, actor, studyId, userId);
      return {};
    }),
);
