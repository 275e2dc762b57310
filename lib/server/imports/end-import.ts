import type { App } from '../app';
import { Prisma } from '../db/generated/client';
import { asJson } from '../db/transaction';
import { cohortResult } from './cohort/commit';
import { removeStaging } from './staging';

export const ENDED = {
  request: Prisma.DbNull,
  survey: Prisma.DbNull,
  progress: Prisma.DbNull,
  resumeKey: null,
};

/** Sums up what a cohort import stored, and removes all that an ended import kept. Safe to run twice. */
export async function clearImport(app: App, id: string): Promise<void> {
  const stored = await app.prisma.importPatient.findFirst({
    where: { importId: id, outcome: { not: Prisma.DbNull } },
  });
  const result = stored ? asJson(await cohortResult(app, id)) : undefined;
  await app.prisma.$transaction([
    app.prisma.import.update({ where: { id }, data: { ...ENDED, result } }),
    app.prisma.importPatient.deleteMany({ where: { importId: id } }),
  ]);
  await removeStaging(app, id);
}
