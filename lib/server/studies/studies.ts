import { ApiError } from '@/lib/contracts/api-error';
import { studiesApi, type Study } from '@/lib/contracts/studies';
import { DEMO_CASE_COUNT } from '@/lib/domain/demo/demo-case';
import { DEFAULT_PROTOCOL, type Protocol } from '@/lib/domain/study/protocol';
import type { App } from '../app';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { isAdministrator, requireAdministrator, requireStudy } from '../auth/permissions';
import type { Prisma } from '../db/generated/client';
import { asJson, type Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { grantRoles } from './members';

async function findStudies(app: App, actor: Actor, where: Prisma.StudyWhereInput): Promise<Study[]> {
  const studies = await app.prisma.study.findMany({
    where,
    include: { members: { where: { userId: actor.user?.id ?? '' } }, _count: { select: { cases: true } } },
    orderBy: { createdAt: 'desc' },
  });
  return studies.map(({ members, _count: { cases }, ...study }) => ({
    ...study,
    roles: members.map(({ role }) => role),
    cases,
    casesComing: study.isDemo ? Math.max(0, DEMO_CASE_COUNT - cases) : 0,
  }));
}

export const listStudies = defineUseCase(studiesApi.list, async (app, actor) => {
  const where = isAdministrator(actor)
    ? { isDemo: false }
    : { members: { some: { userId: actor.user?.id } } };
  return { studies: await findStudies(app, actor, { ...where, id: actor.token?.studyId ?? undefined }) };
});

export const getStudy = defineUseCase(studiesApi.get, async (app, actor, { studyId }) => {
  await requireStudy(app.prisma, actor, studyId);
  return (await findStudies(app, actor, { id: studyId }))[0];
});

export async function addStudy(
  tx: Transaction,
  study: { name: string; isDemo: boolean; deltaMed: Protocol['deltaMed'] },
): Promise<string> {
  const { name, isDemo, deltaMed } = study;
  const [created] = await tx.study.createManyAndReturn({ data: [{ name, isDemo }], skipDuplicates: true });
  if (!created) throw new ApiError('conflict', `There is already a study named “${name}”.`);
  const protocol: Protocol = { ...DEFAULT_PROTOCOL, deltaMed };
  await tx.protocol.create({ data: { studyId: created.id, version: 1, content: asJson(protocol) } });
  return created.id;
}

export const createStudy = defineUseCase(studiesApi.create, async (app, actor, input) => {
  requireAdministrator(actor);
  return app.prisma.$transaction(async (tx) => {
    const studyId = await addStudy(tx, { ...input, isDemo: false });
    if (actor.user) await grantRoles(tx, studyId, actor.user.id, ['pi']);
    await audit(tx, actor, { action: 'study.create', subjectId: studyId, studyId });
    return { studyId };
  });
});
