import { InputError } from '@/lib/domain/input-error';
import type { App } from '../app';
import { Prisma } from '../db/generated/client';

/** For work on the whole store, which would miss or take the files that others are still writing. */
export async function refuseIfBusy({ jobs, prisma }: App): Promise<void> {
  if (!(await jobs.isAlone()))
    throw new InputError('Another process has this database open. Stop every server and worker first.');
  const open = await prisma.import.count({ where: { request: { not: Prisma.DbNull } } });
  if (open + (await prisma.maskImport.count({ where: { endedAt: null } })) > 0)
    throw new InputError('An import is unfinished, and still needs its files. Finish or cancel it first.');
}
