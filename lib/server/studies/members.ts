import { ApiError } from '@/lib/contracts/api-error';
import { studiesApi, type Member } from '@/lib/contracts/studies';
import type { Role } from '@/lib/domain/study/roles';
import { audit } from '../audit';
import { isAdministrator, refuseDemo, requireManager } from '../auth/permissions';
import type { Prisma } from '../db/generated/client';
import { lockStudy, type Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { assignCases } from './assign';

export async function grantRoles(
  tx: Transaction,
  studyId: string,
  userId: string,
  roles: Role[],
): Promise<void> {
  await lockStudy(tx, studyId);
  await tx.member.createMany({
    data: roles.map((role) => ({ studyId, userId, role })),
    skipDuplicates: true,
  });
  if ((await tx.member.count({ where: { studyId, userId, role: { in: ['physician', 'annotator'] } } })) > 1) {
    throw new ApiError(
      'conflict',
      'Nobody can be both physician and annotator in one study, because annotators see the reference answers.',
    );
  }
  await assignCases(tx, studyId, { userId });
}

/** A reader who has lost every role still counts, so that a wrong click can be undone. */
const knownTo = (studyId: string): Prisma.UserWhereInput => ({
  OR: [{ memberships: { some: { studyId } } }, { assignments: { some: { case: { studyId } } } }],
});

export const listMembers = defineUseCase(studiesApi.members, async (app, actor, { studyId }) => {
  await requireManager(app.prisma, actor, studyId);
  const users = await app.prisma.user.findMany({
    where: knownTo(studyId),
    include: { memberships: { where: { studyId } } },
    orderBy: { name: 'asc' },
  });
  return {
    members: users.map((user): Member => ({ user, roles: user.memberships.map(({ role }) => role) })),
  };
});

/** A reader who loses their role keeps their reads, and can no longer open them. */
export const setRoles = defineUseCase(studiesApi.setRoles, async (app, actor, { studyId, userId, roles }) => {
  await app.prisma.$transaction(async (tx) => {
    refuseDemo(await requireManager(tx, actor, studyId));
    await lockStudy(tx, studyId);
    const user = await tx.user.findFirst({
      where: { id: userId, kind: 'person', ...(!isAdministrator(actor) && knownTo(studyId)) },
    });
    if (!user) throw new ApiError('notFound', 'There is no such person. Send them an invitation link.');

    const pis = await tx.member.findMany({ where: { studyId, role: 'pi' } });
    if (!roles.includes('pi') && pis.length === 1 && pis[0].userId === userId) {
      throw new ApiError('conflict', 'A study needs a PI. Give someone else that role first.');
    }
    await tx.member.deleteMany({ where: { studyId, userId, role: { notIn: roles } } });
    await grantRoles(tx, studyId, userId, roles);
    await audit(tx, actor, { action: 'member.setRoles', subjectId: userId, studyId, detail: { roles } });
  });
  return {};
});
