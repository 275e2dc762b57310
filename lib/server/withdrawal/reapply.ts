import type { App } from '../app';
import { erasePatient } from './erase';
import { fingerprintKey } from './fingerprints';
import { finishWithdrawal } from './finish';
import { keepRecord, keptPatientIds, withdrawalsIn, withdrawalsKept, type WithdrawalRecord } from './ledger';

/**
 * Withdraws again every patient whom the store's records or these name, and whom the database has not lost yet: it
 * may be a copy from before. Every start and every restore calls it. It leaves the runs that it amends to the jobs.
 */
export async function reapplyWithdrawals(
  app: Pick<App, 'prisma' | 'store'>,
  given: WithdrawalRecord[] = [],
): Promise<{ applied: number }> {
  const { prisma, store } = app;
  // Made long before the first withdrawal, so that every backup has the key to later ones.
  await fingerprintKey(prisma);
  const inDatabase = await withdrawalsIn(prisma);
  const known = new Set(inDatabase.map(({ patientId }) => patientId));
  const kept = new Set(await keptPatientIds(store));
  for (const record of [...inDatabase, ...given]) {
    if (!kept.has(record.patientId)) await keepRecord(store, record);
    kept.add(record.patientId);
  }
  const records = await withdrawalsKept(
    store,
    [...kept].filter((patientId) => !known.has(patientId)),
  );
  let applied = 0;
  for (const record of records.sort((a, b) => a.withdrawnAt.localeCompare(b.withdrawnAt))) {
    if ((await prisma.study.count({ where: { id: record.studyId } })) === 0) continue;
    if (!(await prisma.$transaction((tx) => erasePatient(tx, record, 'patient.withdrawAgain')))) continue;
    applied++;
    await finishWithdrawal(app, record.patientId);
  }
  return { applied };
}
