import { Readable } from 'node:stream';
import { ApiError } from '@/lib/contracts/api-error';
import { withdrawalsApi, WITHDRAWALS_PER_PAGE } from '@/lib/contracts/withdrawals';
import type { App } from '../app';
import { audit } from '../audit';
import { requirePi } from '../auth/permissions';
import type { PatientWithdrawal } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { download } from '../download';
import { defineUseCase } from '../use-case';
import { erasePatient, type Order } from './erase';
import { keepRecord, recordOf, withdrawalsIn, writeLedger } from './ledger';
import { noSuchPatient } from './preview';
import { importsAwaited } from './traces';

const ATTEMPTS = 3;

/** It can meet a job in a deadlock, or on a row that the job has just added. Nothing is half done, so it tries again. */
async function erase({ prisma }: App, order: Order): Promise<string[]> {
  for (let attempt = 1; ; attempt++) {
    try {
      return (await prisma.$transaction((tx) => erasePatient(tx, order, 'patient.withdraw'))) ?? [];
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
    }
  }
}

async function requireWithdrawal(
  db: Transaction,
  studyId: string,
  pseudonym: string,
): Promise<PatientWithdrawal> {
  const found = await db.patientWithdrawal.findFirst({
    where: { studyId, pseudonym },
    orderBy: { erasedAt: 'desc' },
  });
  if (!found) throw noSuchPatient();
  return found;
}

export const withdrawPatient = defineUseCase(
  withdrawalsApi.withdraw,
  async (app, actor, { studyId, pseudonym, reason, confirm }) => {
    const { prisma } = app;
    const { study } = await requirePi(prisma, actor, studyId);
    if (study.isDemo) throw new ApiError('forbidden', 'The demo’s patients are synthetic, and stay.');
    if (confirm.toUpperCase() !== pseudonym.toUpperCase())
      throw new ApiError('invalid', `To confirm, type the patient’s pseudonym: ${pseudonym}.`);
    const patient = await prisma.patient.findUnique({ where: { studyId_pseudonym: { studyId, pseudonym } } });
    const by = { actorId: actor.user?.id ?? null, reason, withdrawnAt: new Date().toISOString() };
    const runIds = patient
      ? await erase(app, { ...by, studyId, patientId: patient.id, number: patient.number, pseudonym })
      : [];
    const withdrawal = await requireWithdrawal(prisma, studyId, pseudonym);
    // Before the answer: a withdrawal that was acknowledged outlives the database.
    await keepRecord(app.store, recordOf(withdrawal));
    await app.jobs.enqueue('withdraw', withdrawal.patientId);
    for (const runId of runIds) await app.jobs.enqueue('score', runId);
    return {};
  },
);

export const allowImport = defineUseCase(
  withdrawalsApi.allowImport,
  async ({ prisma, store }, actor, { studyId, pseudonym }) => {
    const allowed = await prisma.$transaction(async (tx) => {
      await requirePi(tx, actor, studyId);
      const found = await requireWithdrawal(tx, studyId, pseudonym);
      const { patientId } = found;
      if (found.importAllowedAt) return found;
      await audit(tx, actor, {
        action: 'patient.allowImport',
        subjectId: patientId,
        studyId,
        detail: { pseudonym },
      });
      return tx.patientWithdrawal.update({ where: { patientId }, data: { importAllowedAt: new Date() } });
    });
    await keepRecord(store, recordOf(allowed));
    return {};
  },
);

export const listWithdrawals = defineUseCase(withdrawalsApi.list, async (app, actor, { studyId, page }) => {
  const { prisma } = app;
  await requirePi(prisma, actor, studyId);
  const rows = await prisma.patientWithdrawal.findMany({
    where: { studyId },
    orderBy: [{ withdrawnAt: 'desc' }, { number: 'desc' }],
    skip: (page - 1) * WITHDRAWALS_PER_PAGE,
    take: WITHDRAWALS_PER_PAGE,
  });
  const people = await prisma.user.findMany({
    where: { id: { in: rows.flatMap(({ actorId }) => actorId ?? []) } },
  });
  const withdrawals = [];
  for (const row of rows) {
    const unfinishedImportIds = row.finishedAt ? [] : await importsAwaited(prisma, row);
    withdrawals.push({
      ...recordOf(row),
      by: people.find(({ id }) => id === row.actorId)?.name ?? null,
      finishedAt: row.finishedAt?.toISOString() ?? null,
      unfinishedImportIds,
    });
  }
  return { withdrawals, total: await prisma.patientWithdrawal.count({ where: { studyId } }) };
});

export const exportLedger = defineUseCase(withdrawalsApi.ledger, async ({ prisma }, actor, { studyId }) => {
  const { study } = await requirePi(prisma, actor, studyId);
  const ledger = Buffer.from(writeLedger(await withdrawalsIn(prisma, studyId)));
  return download(Readable.from([ledger]), `${study.name}-withdrawals.json`, 'application/json');
});
