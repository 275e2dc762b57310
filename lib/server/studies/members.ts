import { ApiError } from '@/lib/contracts/api-error';
import { peopleApi, type Member } from '@/lib/contracts/people';
import { READER_ROLES, type Role } from '@/lib/domain/study/roles';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { isAdministrator, isBlinded, refuseDemo, requireManager } from '../auth/permissions';
import type { Prisma } from '../db/generated/client';
import { lockStudy, type Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { assignCases } from './assign';

/** Giving a deactivated member a role makes them a member again. */
export async function grantRoles(
  tx: Transaction,
  studyId: string,
  userId: string,
  roles: Role[],
): Promise<void> {
  await lockStudy(tx, studyId);
  if (roles.length > 0) {
    if ((await tx.user.findUniqueOrThrow({ where: { id: userId } })).deactivatedAt)
      throw new ApiError(
        'conflict',
        'This account is deactivated. An administrator must reactivate it first.',
      );
    await tx.formerMember.deleteMany({ where: { studyId, userId } });
  }
  await tx.member.createMany({
    data: roles.map((role) => ({ studyId, userId, role })),
    skipDuplicates: true,
  });
  if ((await tx.member.count({ where: { studyId, userId, role: { in: [...READER_ROLES] } } })) > 1) {
    throw new ApiError(
      'conflict',
      'Nobody can be both physician and annotator in one study, because annotators see the reference answers.',
    );
  }
  await assignCases(tx, studyId, { userId });
}

/** A reader who has lost every role still counts, so that a wrong click can be undone. */
const knownTo = (studyId: string): Prisma.UserWhereInput => ({
  OR: [
    { memberships: { some: { studyId } } },
    { departures: { some: { studyId } } },
    { assignments: { some: { protocol: { studyId } } } },
  ],
});

/** Locks the study. An administrator may manage any account, and a PI those that the study knows. */
export async function requireManagedMember(
  tx: Transaction,
  actor: Actor,
  studyId: string,
  userId: string,
): Promise<void> {
  refuseDemo(await requireManager(tx, actor, studyId));
  await lockStudy(tx, studyId);
  const user = await tx.user.findFirst({
    where: { id: userId, kind: 'person', ...(!isAdministrator(actor) && knownTo(studyId)) },
  });
  if (!user) throw new ApiError('notFound', 'There is no such person. Send them an invitation link.');
}

export async function refuseLastPi(tx: Transaction, studyId: string, leavingId: string): Promise<void> {
  const pis = await tx.member.findMany({ where: { studyId, role: 'pi' } });
  if (pis.length === 1 && pis[0].userId === leavingId)
    throw new ApiError('conflict', 'A study needs a PI. Give someone else that role first.');
}

type Reading = NonNullable<Member['reading']>;
const NO_READING: Reading = { assigned: 0, submitted: 0, activeSeconds: 0, medianSeconds: null };

async function readingByReader(db: Transaction, studyId: string): Promise<Map<string, Reading>> {
  const rows = await db.$queryRaw<(Reading & { readerId: string })[]>`
    SELECT "readerId", count(*) FILTER (WHERE "withdrawnAt" IS NULL)::int AS assigned,
      count("submittedAt")::int AS submitted, sum("activeSeconds")::int AS "activeSeconds",
      percentile_cont(0.5) WITHIN GROUP (ORDER BY "activeSeconds")
        FILTER (WHERE "submittedAt" IS NOT NULL AND "activeSeconds" > 0) AS "medianSeconds"
    FROM "Assignment"
    WHERE "protocolId" IN (SELECT id FROM "Protocol" WHERE "studyId" = ${studyId}) AND purpose <> 'preview'
    GROUP BY "readerId"`;
  return new Map(rows.map((row) => [row.readerId, row]));
}

export const listMembers = defineUseCase(peopleApi.members, async (app, actor, { studyId }) => {
  const { roles } = await requireManager(app.prisma, actor, studyId);
  const users = await app.prisma.user.findMany({
    where: knownTo(studyId),
    include: { memberships: { where: { studyId } }, departures: { where: { studyId } } },
    orderBy: { name: 'asc' },
  });
  const seesReading =
    (actor.isOperator || roles.includes('pi')) && !(await isBlinded(app.prisma, actor, studyId));
  const reading = seesReading ? await readingByReader(app.prisma, studyId) : null;
  return {
    members: users.map(({ memberships, departures, ...user }): Member => ({
      user,
      experience: user,
      roles: departures.at(0)?.roles ?? memberships.map(({ role }) => role),
      ownCases: memberships.some(({ ownCases }) => ownCases),
      deactivatedAt: departures.at(0)?.since.toISOString() ?? null,
      reading: reading && (reading.get(user.id) ?? NO_READING),
    })),
  };
});

/** A reader who loses their role keeps their reads, and can no longer open them. */
export const setRoles = defineUseCase(
  peopleApi.setRoles,
  (app, actor, { studyId, userId, roles, ownCases }) =>
    app.prisma.$transaction(async (tx) => {
      await requireManagedMember(tx, actor, studyId, userId);
      if (!roles.includes('pi')) await refuseLastPi(tx, studyId, userId);
      await tx.member.deleteMany({ where: { studyId, userId, role: { notIn: roles } } });
      await grantRoles(tx, studyId, userId, roles);
      if (ownCases !== undefined)
        await tx.member.updateMany({ where: { studyId, userId, role: 'adjudicator' }, data: { ownCases } });
      const detail = { roles, ...(ownCases !== undefined && { ownCases: ownCases ? 'allowed' : 'barred' }) };
      await audit(tx, actor, { action: 'member.setRoles', subjectId: userId, studyId, detail });
      return {};
    }),
);

export const setExperience = defineUseCase(
  peopleApi.setExperience,
  (app, actor, { studyId, userId, ...experience }) =>
    app.prisma.$transaction(async (tx) => {
      await requireManagedMember(tx, actor, studyId, userId);
      await tx.user.update({ where: { id: userId }, data: experience });
      await audit(tx, actor, {
        action: 'member.setExperience',
        subjectId: userId,
        studyId,
        detail: experience,
      });
      return {};
    }),
);
