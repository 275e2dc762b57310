import { ApiError } from '@/lib/contracts/api-error';
import type { App } from '../app';
import type { Actor } from '../auth/actor';
import { isAdministrator, requirePi } from '../auth/permissions';
import type { Import, Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';

export async function requireImport(app: App, actor: Actor, id: string): Promise<Import> {
  const mine = isAdministrator(actor) ? {} : { study: { members: { some: { userId: actor.user?.id } } } };
  const found = await app.prisma.import.findFirst({ where: { id, ...mine } });
  if (!found) throw new ApiError('notFound', 'There is no such import.');
  await requirePi(app.prisma, actor, found.studyId);
  return found;
}

export const tooLate = (): ApiError =>
  new ApiError('conflict', 'This import has already started or ended. Begin a new one.');

export async function requirePreview(app: App, actor: Actor, id: string): Promise<Import> {
  const found = await requireImport(app, actor, id);
  if (found.state !== 'preview') throw new ApiError('conflict', 'This import is not waiting at its preview.');
  return found;
}

/** Hands an import to the job, if it is still in the state `from`. */
export async function enqueueImport(
  app: App,
  id: string,
  from: Import['state'],
  data: Prisma.ImportUpdateManyMutationInput,
  alongside?: (tx: Transaction) => Promise<void>,
): Promise<void> {
  await app.prisma.$transaction(async (tx) => {
    const { count } = await tx.import.updateMany({
      where: { id, state: from },
      data: { ...data, state: 'queued' },
    });
    if (count === 0) throw tooLate();
    await alongside?.(tx);
  });
  await app.jobs.enqueue('import', id);
}
