import { ApiError } from '@/lib/contracts/api-error';
import { curationApi, type BulkRequest } from '@/lib/contracts/curation';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { requireUser } from '../auth/permissions';
import { asJson, lockStudy, type Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { storedRequestSchema, UNDER_WAY } from './bulk-job';
import { lastCaseNumber, requireScope } from './scope';

const LISTED = 5;

async function refuseSecond(tx: Transaction, studyId: string, actorId: string): Promise<void> {
  await lockStudy(tx, studyId);
  if (await tx.bulkAction.findFirst({ where: { studyId, actorId, state: { in: [...UNDER_WAY] } } }))
    throw new ApiError('conflict', 'Your last bulk action is still under way. Wait for it, or stop it.');
}

export const startBulkAction = defineUseCase(curationApi.startBulk, async (app, actor, request) => {
  const { studyId, scope, action, reason } = request;
  const { id } = await app.prisma.$transaction(async (tx) => {
    const reach = await requireScope(tx, actor, request);
    if (action === 'rejected' && !reason) throw new ApiError('invalid', 'Give a reason for rejecting.');
    if (action === 'submit' && scope !== 'mine')
      throw new ApiError('invalid', 'Only their own reader submits reads.');
    const actorId = requireUser(actor).id;
    await refuseSecond(tx, studyId, actorId);
    const stored = asJson({ ...request, format: 1, last: await lastCaseNumber(tx, reach) });
    const bulk = await tx.bulkAction.create({
      data: { studyId, actorId, state: 'running', request: stored },
    });
    await audit(tx, actor, { action: 'bulk.start', subjectId: bulk.id, studyId, detail: { scope, action } });
    return bulk;
  });
  await app.jobs.enqueue('bulk', id);
  return { bulkActionId: id };
});

export const listBulkActions = defineUseCase(curationApi.bulkActions, async (app, actor, input) => {
  await requireScope(app.prisma, actor, input);
  const latest = await app.prisma.bulkAction.findMany({
    where: {
      studyId: input.studyId,
      actorId: requireUser(actor).id,
      request: { path: ['scope'], equals: input.scope },
    },
    orderBy: { createdAt: 'desc' },
    take: LISTED,
  });
  return {
    bulkActions: latest.map((bulk) => {
      const { action, last } = storedRequestSchema.parse(bulk.request);
      return {
        ...bulk,
        action,
        fraction: bulk.passed / Math.max(1, last),
        createdAt: bulk.createdAt.toISOString(),
      };
    }),
  };
});

async function requireOwn(
  tx: Transaction,
  actor: Actor,
  studyId: string,
  id: string,
): Promise<BulkRequest & { actorId: string }> {
  const bulk = await tx.bulkAction.findFirst({ where: { id, studyId, actorId: requireUser(actor).id } });
  if (!bulk) throw new ApiError('notFound', 'You made no such bulk action.');
  const request = storedRequestSchema.parse(bulk.request);
  await requireScope(tx, actor, request);
  return { ...request, actorId: bulk.actorId };
}

/** What it has changed so far stays, and can be undone. */
export const stopBulkAction = defineUseCase(
  curationApi.stopBulk,
  (app, actor, { studyId, bulkActionId: id }) =>
    app.prisma.$transaction(async (tx) => {
      await requireOwn(tx, actor, studyId, id);
      const { count } = await tx.bulkAction.updateMany({
        where: { id, state: 'running' },
        data: { state: 'stopped' },
      });
      if (count > 0) await audit(tx, actor, { action: 'bulk.stop', subjectId: id, studyId });
      return {};
    }),
);

export const undoBulkAction = defineUseCase(
  curationApi.undoBulk,
  async (app, actor, { studyId, bulkActionId: id }) => {
    await app.prisma.$transaction(async (tx) => {
      const { action, actorId } = await requireOwn(tx, actor, studyId, id);
      if (action === 'submit')
        throw new ApiError('conflict', 'Submitted cases are reopened one at a time, each with a reason.');
      await refuseSecond(tx, studyId, actorId);
      const { count } = await tx.bulkAction.updateMany({
        where: { id, state: { in: ['done', 'stopped', 'failed'] } },
        data: { state: 'undoing', passed: 0, undoneAt: new Date() },
      });
      if (count > 0) await audit(tx, actor, { action: 'bulk.undo', subjectId: id, studyId });
    });
    await app.jobs.enqueue('bulk', id);
    return {};
  },
);
