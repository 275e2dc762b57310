import { randomUUID } from 'node:crypto';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { importsApi } from '@/lib/contracts/imports';
import { modelEndpointsApi } from '@/lib/contracts/model-endpoints';
import { readingApi } from '@/lib/contracts/reading';
import { resultsApi } from '@/lib/contracts/results';
import { textJobsApi } from '@/lib/contracts/text-jobs';
import { withdrawalsApi } from '@/lib/contracts/withdrawals';
import { importMarked, quickRegistrations } from '@/lib/testing/marked-patient';
import { StandInModel } from '@/lib/testing/stand-in-model';
import { onEachDatabase } from '@/lib/testing/test-app';
import { addCases, freeze, readOn } from '@/lib/testing/test-protocol';
import { uploadFile } from '@/lib/testing/test-reads';
import { eventsItem, releaseAll, uploadRun, whenScored } from '@/lib/testing/test-runs';
import { endedJob } from '@/lib/testing/test-text-jobs';
import { everyFile, everyRow, whenErased, withdraw } from '@/lib/testing/test-withdrawal';
import { addTextCases, spatialItem } from '@/lib/testing/text-cases';
import { erasePatient } from './erase';
import { keepRecord, readLedger, withdrawalsIn, writeLedger, type WithdrawalRecord } from './ledger';
import { reapplyWithdrawals } from './reapply';

function gate() {
  let open!: () => void;
  return Object.assign(new Promise<void>((resolve) => (open = resolve)), { open });
}

test('a record of withdrawals that is damaged, or from a later version, is refused by name', () => {
  expect(readLedger(writeLedger([]))).toEqual([]);
  expect(() => readLedger(writeLedger([]).slice(0, 30), 'mine.json')).toThrow(/mine.json is damaged/);
  expect(() => readLedger(writeLedger([]).replace(': 1', ': 2'))).toThrow(/newer DeltaRead/);
});

onEachDatabase((installation) => {
  async function newStudy() {
    const studyId = await installation.study();
    return { studyId, pi: await installation.member(studyId, 'pi') };
  }
  const fileKeys = async () => (await everyFile(installation)).map(({ key }) => key);
  const rowsWith = async (word: string) =>
    (await everyRow(installation)).filter(({ json }) => json.includes(word));

  test('the remaining work, the numbers and the flow of cases stay right', async () => {
    const { studyId, pi } = await newStudy();
    const { prisma } = installation.app;
    await addCases(installation, studyId, 7);
    const reader = await installation.member(studyId, 'physician');
    await withdraw(pi, studyId, (await prisma.patient.findFirstOrThrow({ where: { studyId } })).pseudonym);
    await freeze(pi, studyId, {
      sampleSize: 4,
      readersPerCase: 1,
      allocation: 'pool',
      planted: 0,
      repeats: 0,
    });
    const [, { id }] = await readOn(reader, studyId, 2);
    const readLast = { studyId, cases: { some: { assignments: { some: { id } } } } };
    await withdraw(pi, studyId, (await prisma.patient.findFirstOrThrow({ where: readLast })).pseudonym);

    const progress = (await pi.call(resultsApi.results, { studyId })).tables[0];
    expect(progress.rows.at(-1)?.cells[0].text).toBe('1 of 3');
    expect((await readOn(reader, studyId)).map(({ label }) => label)).toEqual(['Case 3', 'Case 4']);
    expect((await reader.call(readingApi.worklist, { studyId })).progress).toEqual({
      submitted: 3,
      total: 3,
    });
    const zip = unzipSync(
      new Uint8Array(await (await pi.call(resultsApi.bundle, { studyId })).arrayBuffer()),
    );
    const withdrawn = { label: 'Withdrawn with their patient', count: 1 };
    expect(JSON.parse(strFromU8(zip['manifest.json'])).flow).toMatchObject([
      { label: 'Cases in the study', count: 7, changes: [withdrawn, { count: 2 }] },
      { label: 'In the sample', count: 4, changes: [withdrawn] },
      { label: 'Analysed', count: 3 },
      { count: 0 },
    ]);
  });

  test('a model’s reply and a registration that end after the withdrawal leave nothing, and their jobs go on', async () => {
    const { studyId, pi } = await newStudy();
    const [replying, registering] = [gate(), gate()];
    quickRegistrations(installation, () => registering);
    const filesBefore = await fileKeys();
    const importing = importMarked(pi, studyId, 'quagga', [8, 16]);
    const { prisma } = installation.app;
    await vi.waitFor(() => prisma.case.findFirstOrThrow({ where: { studyId } }), { timeout: 60_000 });
    await addTextCases(prisma, studyId, [[spatialItem('Which side?', 'Left.')]]);
    const model = await StandInModel.start(async ({ data }) => {
      await replying;
      return { json: { reason: JSON.stringify(data), is_spatial: true, is_relevant: true } };
    });
    const endpoint = await installation.operator.call(modelEndpointsApi.add, {
      ...model.settings,
      name: randomUUID(),
    });
    const job = { studyId, task: 'spatialvqa-validate', endpointId: endpoint.id };
    await pi.call(textJobsApi.start, job);
    await vi.waitFor(() => expect(JSON.stringify(model.calls)).toContain('quagga'), { timeout: 60_000 });

    await withdraw(pi, studyId, 'P0001');
    await whenErased(installation);
    replying.open();
    registering.open();
    expect(await endedJob(pi, job)).toMatchObject({ state: 'done', units: { done: 1, failed: 0 } });
    await Promise.all([model.close(), importing]);
    const erasures = () => prisma.auditEntry.count({ where: { studyId, action: 'patient.erased' } });
    await vi.waitFor(async () => expect(await whenErased(installation).then(erasures)).toBe(2), {
      timeout: 60_000,
    });
    expect(await rowsWith('quagga')).toEqual([]);
    expect((await fileKeys()).filter((key) => !filesBefore.includes(key))).toEqual([
      expect.stringMatching(/^withdrawals/),
    ]);
  });

  test('it waits for an unfinished import, and a run that loses its only patient is still scored', async () => {
    const { studyId, pi } = await newStudy();
    await addTextCases(installation.app.prisma, studyId, [[eventsItem({ type: 'NEW', text: 'ascites' })]]);
    const board = await releaseAll(pi, studyId, 'delta');
    const run = await uploadRun(
      pi,
      board,
      '{"patient_id":"P0001","events":[{"type":"NEW","text":"ascites"}]}',
    );
    const { importId } = await pi.call(importsApi.create, { studyId });
    await uploadFile(pi, importId, 'valid_1.csv', Buffer.from('text'));
    await withdraw(pi, studyId, 'P0001');
    expect((await whenScored(pi, studyId, run.id)).result?.counts).toMatchObject({ predictions: 0 });
    expect((await pi.call(withdrawalsApi.list, { studyId })).withdrawals).toMatchObject([
      { finishedAt: null, unfinishedImportIds: [importId] },
    ]);
    await pi.call(importsApi.cancel, { importId });
    await whenErased(installation);
    expect((await fileKeys()).filter((key) => key.includes(importId))).toEqual([]);
  });

  test('a start finishes what a crash cut short, and repeats what the database has forgotten', async () => {
    const { studyId, pi } = await newStudy();
    const filesBefore = await fileKeys();
    await importMarked(pi, studyId, 'okapi', [24, 32]);
    await importMarked(pi, studyId, 'tapir', [40, 48]);
    const { prisma, store } = installation.app;
    const [crashed, forgotten] = (
      await prisma.patient.findMany({ where: { studyId }, orderBy: { number: 'asc' } })
    ).map(({ id: patientId, number, pseudonym }) => ({
      ...{ patientId, studyId, number, pseudonym },
      ...{ reason: 'consent' as const, actorId: pi.id, withdrawnAt: new Date().toISOString() },
    }));
    // The database is rolled back to before this withdrawal, as by a restore, and the store keeps its record.
    let record!: WithdrawalRecord;
    const rolledBack = prisma.$transaction(async (tx) => {
      await erasePatient(tx, forgotten, 'patient.withdraw');
      [record] = await withdrawalsIn(tx, studyId);
      throw new Error('Rolled back');
    });
    await expect(rolledBack).rejects.toThrow('Rolled back');
    await keepRecord(store, record);
    await prisma.$transaction((tx) => erasePatient(tx, crashed, 'patient.withdraw'));

    await installation.restart();
    const { app } = installation;
    await vi.waitFor(
      async () => expect(await app.prisma.patientWithdrawal.count({ where: { finishedAt: null } })).toBe(0),
      { timeout: 60_000 },
    );
    expect([...(await rowsWith('okapi')), ...(await rowsWith('tapir'))]).toEqual([]);
    expect((await fileKeys()).filter((key) => !filesBefore.includes(key)).sort()).toEqual(
      [crashed, forgotten].map(({ patientId }) => `withdrawals/${patientId}.json`).sort(),
    );
    expect(await app.prisma.auditEntry.count({ where: { studyId, action: 'patient.withdrawAgain' } })).toBe(
      1,
    );

    // One who came and went after the backup was taken is not in it, and keeps their numbers all the same.
    const ledger = readLedger(await (await pi.call(withdrawalsApi.ledger, { studyId })).text());
    const later = { ...record, patientId: randomUUID(), number: 7, pseudonym: 'P0007', caseNumbers: [9] };
    expect(await reapplyWithdrawals(app, [...ledger, later])).toEqual({ applied: 1 });
    quickRegistrations(installation);
    expect((await importMarked(pi, studyId, 'tapir', [8, 16])).error).toMatch(/has been withdrawn/);
    expect((await importMarked(pi, studyId, 'ibex', [8, 16])).result?.cases).toMatchObject([
      { label: 'Case 10' },
    ]);
    expect(await app.prisma.patient.findMany({ where: { studyId } })).toMatchObject([{ pseudonym: 'P0008' }]);
  });
});
