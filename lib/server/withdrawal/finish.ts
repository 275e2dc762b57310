import type { App } from '../app';
import { audit } from '../audit';
import { lockStudy } from '../db/transaction';
import type { JobKind } from '../jobs/job-kind';
import { removeDiscardedBlobs } from './blobs';
import { keepRecord, recordOf } from './ledger';
import { AMENDED, ERASED } from './tables';
import { clearTraces } from './traces';

/**
 * Postgres keeps deleted rows until a vacuum, which the embedded database never runs by itself, and keeps sample
 * values for its planner.
 */
async function tidyDatabase({ prisma }: Pick<App, 'prisma'>): Promise<void> {
  const tables = await prisma.$queryRaw<{ name: string; hasSamples: boolean }[]>`
    SELECT name, EXISTS (SELECT FROM pg_stats WHERE schemaname = current_schema() AND tablename = name) AS "hasSamples"
    FROM unnest(${[...Object.keys(ERASED), ...AMENDED]}::text[]) AS name`;
  for (const { name, hasSamples } of tables) {
    // Truncating would lock readers out of the table for a moment.
    await prisma.$executeRawUnsafe(`VACUUM (TRUNCATE false, ANALYZE ${hasSamples}) "${name}"`);
  }
}

/** All that follows the erasing of a patient's rows. Where it must wait for other work, it is left unfinished. */
export async function finishWithdrawal(app: Pick<App, 'prisma' | 'store'>, patientId: string): Promise<void> {
  const { prisma, store } = app;
  const unfinished = { patientId, finishedAt: null };
  const withdrawal = await prisma.patientWithdrawal.findFirst({ where: unfinished });
  if (!withdrawal) return;
  const { studyId, pseudonym } = withdrawal;
  await keepRecord(store, recordOf(withdrawal));
  const isClear = await clearTraces(prisma, withdrawal);
  await removeDiscardedBlobs(app, withdrawal);
  if (!isClear || (await prisma.discardedBlob.count({ where: { patientId } })) > 0) return;
  await tidyDatabase(app);
  await prisma.$transaction(async (tx) => {
    // A blob that comes late is noted under this lock.
    await lockStudy(tx, studyId);
    const { count } = await tx.patientWithdrawal.updateMany({
      where: { ...unfinished, blobs: { none: {} } },
      data: { finishedAt: new Date() },
    });
    if (count > 0)
      await audit(tx, null, {
        action: 'patient.erased',
        subjectId: patientId,
        studyId,
        detail: { pseudonym },
      });
  });
}

export const withdrawalJobs: JobKind = {
  run: finishWithdrawal,
  pending: ({ prisma }) =>
    prisma.$queryRaw`SELECT "patientId" AS id FROM "PatientWithdrawal" WHERE "finishedAt" IS NULL`,
  // It stays unfinished, which the PI can see, and is tried again.
  giveUp: async () => {},
};
