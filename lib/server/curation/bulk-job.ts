import { z } from 'zod';
import { bulkRequestSchema } from '@/lib/contracts/curation';
import { valueAs } from '@/lib/domain/study/response';
import type { App } from '../app';
import type { User } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { throwIfInterrupted, type JobKind } from '../jobs/job-kind';
import { decideInBulk, undoDecisions } from './bulk-decisions';
import { respondInBulk, submitFinished, undoResponses } from './bulk-responses';
import type { BulkStep } from './bulk-step';
import { workInSteps } from './pace';
import { casesAfter } from './scope';

/** The column `request`. `last` is the highest case number when it began. */
export const storedRequestSchema = bulkRequestSchema.extend({ format: z.literal(1), last: z.int() });

export const UNDER_WAY = ['running', 'undoing'] as const;

function apply(step: BulkStep, user: User): Promise<number> {
  const { action, reason, scope } = step.request;
  if (action === 'submit') return submitFinished(step, { user, isOperator: false, isLocal: false });
  const value = {
    ...valueAs('curation', null),
    verdict: action,
    reason: action === 'accepted' ? '' : reason,
    bulk: true,
  };
  return scope === 'mine' ? respondInBulk(step, value) : decideInBulk(step, value);
}

async function takeStep(tx: Transaction, id: string, limit: number): Promise<'more' | 'last'> {
  // The update locks the row, so that a stop or a second worker waits for this step.
  const [bulk] = await tx.bulkAction.updateManyAndReturn({
    where: { id, state: { in: [...UNDER_WAY] } },
    data: { passed: { increment: 0 } },
    include: { actor: true },
  });
  if (!bulk) return 'last';
  const { studyId, actorId, state } = bulk;
  const request = storedRequestSchema.parse(bulk.request);
  const { scope, filter, picked } = request;
  const reach = { studyId, annotatorId: scope === 'mine' ? actorId : null };
  const only =
    picked?.map(({ caseNumber }) => caseNumber) ??
    (filter.caseNumber === undefined ? undefined : [filter.caseNumber]);
  const next = await casesAfter(tx, reach, bulk.passed, limit, only);
  const cases = next.filter(({ number }) => number <= request.last);
  const step = { tx, id, actorId, request, reach, cases };
  const isLast = cases.length < limit;
  const progress =
    state === 'running'
      ? { changed: { increment: await apply(step, bulk.actor) } }
      : { restored: { increment: await (scope === 'mine' ? undoResponses(step) : undoDecisions(step)) } };
  const ended = state === 'running' ? 'done' : 'undone';
  await tx.bulkAction.update({
    where: { id },
    data: { ...progress, passed: cases.at(-1)?.number, state: isLast ? ended : state },
  });
  return isLast ? 'last' : 'more';
}

const fail = ({ prisma }: App, id: string): Promise<unknown> =>
  prisma.bulkAction.updateMany({ where: { id, state: { in: [...UNDER_WAY] } }, data: { state: 'failed' } });

export const bulkJobs: JobKind = {
  async run(app, id, signal) {
    try {
      await workInSteps(app, { queue: 'bulk', id, signal }, (tx, limit) => takeStep(tx, id, limit));
    } catch (error) {
      throwIfInterrupted(error, signal);
      await fail(app, id);
      throw error;
    }
  },
  pending: ({ prisma }) =>
    prisma.bulkAction.findMany({ where: { state: { in: [...UNDER_WAY] } }, select: { id: true } }),
  giveUp: fail,
};
