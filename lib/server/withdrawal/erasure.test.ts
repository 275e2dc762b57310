import { afterAll, beforeAll, expect, test } from 'vitest';
import { auditApi } from '@/lib/contracts/audit';
import { leaderboardApi } from '@/lib/contracts/leaderboard';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import { releasesApi } from '@/lib/contracts/releases';
import { resultsApi } from '@/lib/contracts/results';
import { withdrawalsApi } from '@/lib/contracts/withdrawals';
import {
  examOf,
  importMarked,
  predictionsFor,
  quickRegistrations,
  throughEveryFeature,
} from '@/lib/testing/marked-patient';
import { StandInModel } from '@/lib/testing/stand-in-model';
import { onEachDatabase, type Person } from '@/lib/testing/test-app';
import { CohortImport } from '@/lib/testing/test-cohort';
import { exported } from '@/lib/testing/test-curation';
import { editOf, openRead, whenImportsCleared } from '@/lib/testing/test-reads';
import { uploadRun, whenScored } from '@/lib/testing/test-runs';
import { everyFile, everyRow, whenErased, withdraw, type Row } from '@/lib/testing/test-withdrawal';
import { inFolder } from '@/lib/testing/write-temporary';
import { Prisma } from '../db/generated/client';
import { AMENDED, ERASED, WITHOUT_PATIENTS } from './tables';

const WORDS = ['otter', 'marmot', 'zebra'];
const MARK = /zebra/i;
/** They may keep an erased row's id, which is random. */
const MAY_KEEP_IDS = ['AuditEntry', 'PatientWithdrawal', 'ErasedRead'];

test('every table is said to be erased, amended or without patients’ data', () => {
  expect([...Object.keys(ERASED), ...AMENDED, ...WITHOUT_PATIENTS].sort()).toEqual(
    Object.values(Prisma.ModelName).sort(),
  );
});

/** The ids of the patient's rows, found by following mentions from their own, without the schema's help. */
function idsUnder(patientId: string, rows: Row[]): RegExp {
  const ids = new Set([patientId]);
  const own = rows.filter(({ table }) => !['AuditEntry', 'Import', 'MaskImport'].includes(table));
  for (let known = 0; known < ids.size;) {
    known = ids.size;
    const mention = new RegExp([...ids].join('|'));
    for (const { table, id, json } of own)
      if (id && !table.startsWith('pgboss') && mention.test(json)) ids.add(id);
  }
  return new RegExp([...ids].join('|'));
}
const tablesOf = (rows: Row[]): string[] => [...new Set(rows.map(({ table }) => table))].sort();

onEachDatabase((installation) => {
  let pi: Person, studyId: string, model: StandInModel, read: Assignment;
  let made: Awaited<ReturnType<typeof throughEveryFeature>>;
  let othersFiles: string[], before: Row[], exportBefore: Record<string, string>;
  async function fileKeys() {
    await whenImportsCleared(installation);
    return (await everyFile(installation)).map(({ key }) => key).sort();
  }

  beforeAll(async () => {
    quickRegistrations(installation);
    model = await StandInModel.start();
    const otherStudyId = await installation.study();
    await importMarked(await installation.member(otherStudyId, 'pi'), otherStudyId, 'heron', [32, 48]);
    studyId = await installation.study();
    pi = await installation.member(studyId, 'pi');
    await importMarked(pi, studyId, 'otter', [8, 16]);
    await importMarked(pi, studyId, 'marmot', [24, 40], 6);
    othersFiles = await fileKeys();
    // The baseline is heron's, in the other study. The follow-up has marmot's voxels on a grid of its own.
    await importMarked(pi, studyId, 'zebra', [32, 40]);
    made = await throughEveryFeature(installation, { pi, studyId, model, words: WORDS });
    read = await openRead(made.readers[0], studyId, 2);
    exportBefore = await exported(pi, made.board);
    await pi.call(resultsApi.results, { studyId });
    await installation.app.prisma.$executeRaw`ANALYZE "ItemVersion", "PatientKey", "SourceReport"`;
    before = await everyRow(installation);
  }, 120_000);
  afterAll(() => model.close());

  test('the PI sees what will go and what stays elsewhere, and must confirm', async () => {
    expect(await pi.call(withdrawalsApi.preview, { studyId, pseudonym: 'P0003' })).toMatchObject({
      ...{ caseNumbers: [3], scans: 2, maskSets: 1, sourceReports: 2, clinicalNotes: 1, submittedReads: 2 },
      ...{ releases: [1], runs: 1, unfinishedImports: 0 },
      sameScans: expect.arrayContaining([null, expect.objectContaining({ pseudonym: 'P0002' })]),
    });
    const unconfirmed = { studyId, pseudonym: 'P0003', reason: 'consent', confirm: 'P0002' } as const;
    await expect(pi.call(withdrawalsApi.withdraw, unconfirmed)).rejects.toThrow(
      /type the patient’s pseudonym/,
    );
    await expect(withdraw(pi, studyId, 'P0009')).rejects.toThrow(/no such patient/);
  });

  test('nothing of the patient is left in any row or file, and nothing of anybody else is lost', async () => {
    const theirs = idsUnder(made.patientId, before);
    // Or the search below would prove little.
    expect(tablesOf(before.filter(({ json }) => theirs.test(json)))).toEqual(
      expect.arrayContaining([...Object.keys(ERASED), 'Metric', 'Import']),
    );
    expect(tablesOf(before.filter(({ json }) => MARK.test(json)))).toEqual(
      expect.arrayContaining(['ModelReply', 'TextUnit', 'BulkAction', 'MaskImport', 'Run', 'pg_stats']),
    );
    // The follow-up's manifest, its masks and two registrations.
    expect(await fileKeys()).toHaveLength(othersFiles.length + 4);

    await withdraw(pi, studyId, 'P0003');
    await whenErased(installation);
    await whenScored(pi, studyId, made.runId);
    await withdraw(pi, studyId, 'P0003');

    const after = await everyRow(installation);
    expect(after.filter(({ json }) => MARK.test(json))).toEqual([]);
    const mentions = after.filter(({ table, json }) => theirs.test(json) && !table.startsWith('pg'));
    expect(tablesOf(mentions)).toEqual(MAY_KEEP_IDS.toSorted());
    expect(await fileKeys()).toEqual([...othersFiles, `withdrawals/${made.patientId}.json`].sort());
    for (const { bytes } of await everyFile(installation)) expect(bytes.toString('latin1')).not.toMatch(MARK);

    const left = new Set(after.map(({ json }) => json));
    const changed = before.filter(
      ({ table, json }) =>
        !left.has(json) && !theirs.test(json) && !MARK.test(json) && !table.startsWith('pg'),
    );
    // The last two note that the PI has been at work.
    expect(['Import', 'Release', 'Session', 'Unblinding']).toEqual(expect.arrayContaining(tablesOf(changed)));
    expect(before.filter(({ table, json }) => table === 'AuditEntry' && !left.has(json))).toEqual([]);
    const { entries } = await pi.call(auditApi.ofStudy, { studyId, search: 'P0003' });
    expect(entries).toMatchObject([
      { action: 'patient.erased' },
      {
        action: 'patient.withdraw',
        actorId: pi.id,
        detail: { reason: 'consent', cases: ['3'], releases: ['1'] },
      },
    ]);
  });

  test('the release says that it is amended, and scores as if the patient had never been in it', async () => {
    const { board, runId } = made;
    const { 'manifest.json': manifest, ...files } = await exported(pi, board);
    const amendments = [{ reason: 'patientWithdrawn', patient: 'P0003', cases: [3] }];
    expect(JSON.parse(manifest)).toMatchObject({ amendments });
    const { counts } = (await pi.call(releasesApi.list, { studyId })).releases[0];
    const total = (of: object = {}) => Object.values(of).reduce((sum, n) => sum + n, 0);
    expect([total(JSON.parse(exportBefore['manifest.json']).counts.report), total(counts.report)]).toEqual([
      3, 2,
    ]);
    for (const name of Object.keys(files).filter((each) => each.endsWith('.jsonl')))
      expect(files[name].split('\n')).toEqual(
        exportBefore[name].split('\n').filter((line) => !/P0003/.test(line)),
      );
    const reply = await pi.call(releasesApi.export, board);
    expect(reply.headers.get('content-disposition')).toContain('release-1-amendment-1.zip');
    await reply.arrayBuffer();

    const amended = await pi.call(leaderboardApi.run, { studyId, runId });
    const fresh = await uploadRun(pi, board, predictionsFor(WORDS.slice(0, 2)));
    expect(amended.result).toMatchObject({ statistics: fresh.result!.statistics, counts: { patients: 2 } });
    expect(amended.provenance.unitsInRelease).toBe(fresh.provenance.unitsInRelease);
    const { paragraph } = await pi.call(resultsApi.methods, { studyId });
    expect(paragraph).toMatch(/1 patient was withdrawn.*4 reads of 2 cases from 2 patients/);
  });

  test('the reader of the case is told why it is gone, and the triggers refuse as before', async () => {
    const edit = editOf(read, read.items[0], read.items[0].response!.value);
    await expect(made.readers[0].call(readingApi.save, edit)).rejects.toMatchObject({ code: 'gone' });
    await expect(made.readers[1].call(readingApi.save, edit)).rejects.toMatchObject({ code: 'notFound' });
    const { prisma } = installation.app;
    for (const change of [
      'DELETE FROM "Response"',
      'DELETE FROM "Decision"',
      'DELETE FROM "ReleaseEntry"',
      'DELETE FROM "PatientWithdrawal"',
      'TRUNCATE "Response"',
      `UPDATE "Decision" SET note = ''`,
      `UPDATE "Release" SET manifest = manifest - 'amendments'`,
    ])
      await expect(prisma.$executeRawUnsafe(change), change).rejects.toThrow(/never changed/);
  });

  test('an import leaves the patient out, by their id or their voxels, until a PI allows it', async () => {
    const refusal = /P0003 has been withdrawn/;
    expect((await importMarked(pi, studyId, 'renamed', [32, 56])).error).toMatch(refusal);
    const exams = (word: string, widthMm: number) =>
      inFolder(word, { ...examOf(word, '20240101', widthMm), ...examOf(word, '20240401', widthMm + 8) });
    const cohort = await CohortImport.begin(installation, studyId, {
      ...exams('zebra', 4),
      ...exams('lynx', 20),
    });
    expect(await cohort.preview()).toMatchObject({ cases: 1 });
    expect((await cohort.patients()).find(({ sourceId }) => MARK.test(sourceId))).toMatchObject({
      cases: [],
      warnings: [expect.stringMatching(refusal)],
    });
    expect(await cohort.commit()).toMatchObject({
      cases: [{ label: 'Case 4' }],
      notes: expect.arrayContaining([expect.stringMatching(refusal)]),
    });
    await expect
      .poll(async () => (await everyRow(installation)).filter(({ json }) => MARK.test(json)))
      .toEqual([]);

    await pi.call(withdrawalsApi.allowImport, { studyId, pseudonym: 'P0003' });
    expect((await importMarked(pi, studyId, 'zebra', [32, 40])).result?.cases).toMatchObject([
      { label: 'Case 5' },
    ]);
    expect(await pi.call(withdrawalsApi.preview, { studyId, pseudonym: 'P0005' })).toMatchObject({
      scans: 2,
    });
  });
});
