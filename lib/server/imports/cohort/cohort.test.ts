import { existsSync } from 'node:fs';
import { decode } from 'fast-png';
import { zipSync } from 'fflate';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { cohortApi } from '@/lib/contracts/cohort';
import { importsApi } from '@/lib/contracts/imports';
import { patientsApi } from '@/lib/contracts/patients';
import { readingApi } from '@/lib/contracts/reading';
import { daysBetween } from '@/lib/domain/dates';
import { writeNifti } from '@/lib/formats/scans/nifti/write-nifti';
import { readTable } from '@/lib/formats/tables/read-table';
import { onEachDatabase } from '@/lib/testing/test-app';
import { withoutShifted } from '@/lib/testing/shifted-dates';
import { csv, numberedPhantom, series } from '@/lib/testing/cohort-files';
import { CohortImport, importCohort, skipRegistration } from '@/lib/testing/test-cohort';
import { inFolder } from '@/lib/testing/write-temporary';
import { intervalDays } from '../../cases/case-facts';
import { stagingOf } from '../staging';

const nifti = (n: number) => writeNifti(numberedPhantom(n));
const SHARP = { SeriesNumber: 3, SeriesDescription: 'Lung', ConvolutionKernel: 'B70f' };

onEachDatabase((installation) => {
  let studyId: string;
  beforeEach(async () => {
    skipRegistration(installation);
    studyId = await installation.study();
  });
  const begin = (
    ...given: Parameters<typeof CohortImport.begin> extends [unknown, unknown, ...infer Rest] ? Rest : never
  ) => CohortImport.begin(installation, studyId, ...given);
  const storedCases = () =>
    installation.app.prisma.case.findMany({
      where: { studyId },
      orderBy: { number: 'asc' },
      include: {
        baseline: true,
        followup: true,
        baselineExam: true,
        followupExam: true,
        sourceReports: { orderBy: { timepoint: 'asc' } },
        items: { orderBy: { position: 'asc' }, include: { versions: true } },
        patient: { include: { notes: true } },
      },
      omit: { registrationHash: true, registrationQuality: true },
    });

  const EXPORT = {
    ...series('MRN-1001', '20240101', 1, {
      ...SHARP,
      SeriesDescription: 'Lung SAMPLE_ROBIN 2024-01-01 MRN-1001',
    }),
    ...series('MRN-1001', '20240101', 2, { ConvolutionKernel: 'B30f' }),
    ...series('MRN-1001', '20240407', 3, SHARP),
    ...series('MRN-1001', '20241001', 4, SHARP),
    'export/zipped.zip': zipSync({
      ...series('MRN-1002', '20230505', 5),
      ...series('MRN-1002', '20230101', 6),
    }),
    ...series('MRN-1003', '20240202', 7),
    'export/Thumbs.db': Buffer.from('x'),
    'reports.csv': csv(
      'MRN;Exam date;Report',
      'MRN-1001;01.01.2024;Nodule, 8 mm. Discussed with Dr. Example.',
      'MRN-1001;07.04.2024;Nodule, 13 mm, compared with the CT of 2023-06-15.',
      'MRN-1001;01.10.2024;Nodule, 5 mm.',
      'MRN-9999;31.12.2024;Of somebody else.',
    ),
    'notes.csv': csv('patient,date,clinical note', 'mrn-1001,2024-05-01,Began chemotherapy.'),
  };

  test('a disk of exports and its spreadsheets become a de-identified cohort, and importing again changes nothing', async () => {
    const cohort = await begin(EXPORT);
    expect(await cohort.pairs()).toEqual({
      'MRN-1001': ['2024-01-01 > 2024-04-07', '2024-04-07 > 2024-10-01'],
      'MRN-1002': ['2023-01-01 > 2023-05-05'],
      'MRN-1003': [],
    });
    expect(await cohort.preview()).toMatchObject({
      cases: 3,
      exclusions: [{ reason: 'onlyExam', exams: 1 }],
      tables: [{ unusedRows: 0 }, { name: 'cohort/reports.csv', role: 'text', unusedRows: 1 }],
    });
    expect(await cohort.skipped()).toMatchObject([{ path: 'cohort/export/Thumbs.db' }]);
    const [{ exams, cases }] = await cohort.patients();
    expect(exams[0].scans.find(({ id }) => id === exams[0].scanId)!.kernel).toBe('B70f');
    expect(cases[0].warnings).toEqual([
      expect.stringContaining('compares with an exam of 2023-06-15'),
      expect.stringContaining('"Example" (name), "2023-06-15" (date)'),
    ]);
    const picture = await cohort.client.call(cohortApi.thumbnail, {
      importId: cohort.importId,
      scanId: exams[0].scanId!,
    });
    const { data, width } = decode(await picture.arrayBuffer());
    // The sphere is on the patient's left, and so on the picture's right.
    expect(data[100 * width + 121]).toBeGreaterThan(data[100 * width + 71]);
    expect(await storedCases()).toEqual([]);

    expect((await cohort.commit()).totals).toMatchObject({
      created: 3,
      scansAdded: 5,
      reportsAdded: 4,
      notesAdded: 1,
    });
    const stored = await storedCases();
    expect(stored.map(intervalDays)).toEqual([97, 177, 124]);
    expect(stored[1].sourceReports.map(({ findings }) => findings.slice(0, 13))).toEqual([
      'Nodule, 13 mm',
      'Nodule, 5 mm.',
    ]);
    expect(daysBetween(stored[0].baselineExam!.date!, stored[0].patient.notes[0].date)).toBe(121);
    expect(stored[0].baseline!.facts).toMatchObject({ description: 'Lung [removed] [removed] [removed]' });
    const audited = () =>
      installation.app.prisma.auditEntry.findMany({
        where: { studyId, action: { not: 'cohort.import' } },
        omit: { id: true, at: true },
      });
    const entries = await audited();
    const outsideKeyTable = [
      stored.map(({ baseline, followup, patient }) => [baseline, followup, patient]),
      entries,
    ];
    const laterDates = ['2024-04-07', '2024-05-01', '2024-10-01'];
    expect(
      await withoutShifted(installation, studyId, laterDates, JSON.stringify(outsideKeyTable)),
    ).not.toMatch(/MRN-|Robin|2\.25\.\d{9}|2024-01-01/i);
    await expect
      .poll(() => existsSync(installation.app.files.localPath(stagingOf(cohort.importId))))
      .toBe(false);

    expect((await importCohort(installation, studyId, EXPORT)).totals).toMatchObject({
      created: 0,
      known: 3,
      scansAdded: 0,
      scansCorrected: 0,
    });
    expect([await storedCases(), await audited()]).toEqual([stored, entries]);

    const key = await installation.operator.call(patientsApi.keyTable, { studyId });
    const { rows } = await readTable(new Uint8Array(await key.arrayBuffer()), 'key.csv');
    expect(rows[0].cells).toMatchObject({
      pseudonym: 'P0001',
      source_id: 'MRN-1001',
      source_date: '2024-01-01',
      path: 'cohort/export/MRN-1001/20240101/3',
    });
    expect(rows.at(-1)!.cells).toMatchObject({ source_id: 'MRN-1003', excluded: 'onlyExam', scan_id: '' });
    const { sopUids } = await installation.app.prisma.scanKey.findUniqueOrThrow({
      where: { scanId: stored[0].baselineId! },
    });
    expect(new Set(sopUids).size).toBe(8);
  });

  test("the PI's choices outlast a change of options and a later import", async () => {
    const cohort = await begin(EXPORT);
    const [{ exams }, other, single] = await cohort.patients();
    await cohort.choose('MRN-1001', {
      scans: { [exams[0].key]: exams[0].scans.find(({ kernel }) => kernel === 'B30f')!.id },
    });
    await cohort.choose('MRN-1002', { excluded: { [other.exams[0].key]: 'quality' } });
    await expect(
      cohort.choose('MRN-1003', { scans: { [single.exams[0].key]: exams[0].scanId! } }),
    ).rejects.toThrow(/does not have/);
    await cohort.setOptions({ pairing: 'firstAgainstEach', singles: true });
    expect(await cohort.pairs()).toEqual({
      'MRN-1001': ['2024-01-01 > 2024-04-07', '2024-01-01 > 2024-10-01'],
      'MRN-1002': ['2023-05-05'],
      'MRN-1003': ['2024-02-02'],
    });
    expect((await cohort.commit()).exclusions).toEqual([{ reason: 'quality', exams: 1 }]);
    const stored = await storedCases();
    expect(stored[0].baseline!.facts).toMatchObject({ kernel: 'B30f' });
    expect(stored[2]).toMatchObject({ baselineId: null, followupId: expect.any(String) });

    await importCohort(installation, studyId, EXPORT);
    expect(await storedCases()).toEqual(stored);
    await importCohort(installation, studyId, series('MRN-1001', '20250101', 8));
    expect((await storedCases()).at(-1)).toMatchObject({
      baselineId: stored[0].baselineId,
      sourceReports: [{ timepoint: 'baseline' }],
    });
  });

  test('the acquisition that the PI chose from a series is not corrected by its sibling', async () => {
    const files = {
      ...series('MRN-1', '20240101', 1),
      ...inFolder('later', series('MRN-1', '20240101', 2, { AcquisitionNumber: 2 })),
    };
    const cohort = await begin(files);
    const [
      {
        exams: [{ key, scans, scanId }],
      },
    ] = await cohort.patients();
    await cohort.choose('MRN-1', { scans: { [key]: scans.find(({ id }) => id !== scanId)!.id } });
    await cohort.commit();
    expect(await importCohort(installation, studyId, files)).toMatchObject({
      notes: [],
      totals: { known: 1, scansCorrected: 0 },
    });
  });

  test('without dates the PI confirms the order, and the interval is unknown', async () => {
    const cohort = await begin({
      'a/baseline.nii': nifti(1),
      'a/followup.nii': nifti(2),
      'b/pre.nii': nifti(3),
      'b/post.nii': nifti(4),
    });
    expect(await cohort.pairs()).toEqual({ a: ['baseline > followup'], b: ['pre > post'] });
    await cohort.choose('a', { order: ['followup', 'baseline'] });
    await expect(cohort.commit()).rejects.toThrow(/no dates to order them: 1\./);
    await cohort.commit(true);
    const stored = await storedCases();
    expect(stored.map((found) => [found.baselineExam!.sourceKey, intervalDays(found)])).toEqual([
      ['followup', null],
      ['pre', null],
    ]);

    await importCohort(installation, studyId, {
      'dates.csv': csv('file,date', 'b/pre.nii,2020-01-01', 'b/post.nii,2020-01-31'),
    });
    expect((await storedCases()).map(intervalDays)).toEqual([null, 30]);
  });

  test('an order that was confirmed wrongly can be corrected, until a reader opens the case', async () => {
    const files = {
      'a/pre.nii': nifti(1),
      'a/post.nii': nifti(2),
      'reports.csv': csv('file,report', 'a/pre.nii,Clear lungs.', 'a/post.nii,Left effusion.'),
      'questions.csv': csv('file,question,answer', 'a/pre.nii,Any fluid?,No', 'a/post.nii,Any fluid?,Yes'),
    };
    const cohort = await begin(files);
    await cohort.choose('a', { order: ['post', 'pre'] });
    await cohort.commit(true);
    const [wrong] = await storedCases();
    const putFirst = (baselineExamId: string | null) =>
      installation.operator.call(patientsApi.order, {
        studyId,
        caseId: wrong.id,
        baselineExamId: baselineExamId!,
        moveText: true,
      });
    expect(await putFirst(wrong.followupExamId)).toEqual({ cases: ['Case 1'] });
    expect(await putFirst(wrong.followupExamId)).toEqual({ cases: [] });

    const [right] = await storedCases();
    expect(right).toMatchObject({
      baselineExam: { sourceKey: 'pre' },
      baselineId: wrong.followupId,
      followupId: wrong.baselineId,
      sourceReports: [{ timepoint: 'baseline', findings: 'Clear lungs.' }, { findings: 'Left effusion.' }],
    });
    const { prisma } = installation.app;
    const no = await prisma.itemVersion.findFirst({
      where: { item: { caseId: wrong.id }, reference: { answer: 'No' } },
    });
    expect(no!.content).toMatchObject({ timepoint: 'baseline' });
    await (await begin(files)).commit(true);
    expect(await storedCases()).toEqual([right]);

    const reader = await installation.member(studyId, 'physician');
    const { id } = await prisma.assignment.findFirstOrThrow({ where: { readerId: reader.id } });
    await reader.call(readingApi.reportVisit, { assignmentId: id, visitId: id, seconds: 0 });
    await expect(putFirst(right.followupExamId)).rejects.toThrow(/a reader has opened it/);
  });

  test('a corrected scan is a new version that flags begun reads, and the old files do not undo it', async () => {
    const original = { ...series('MRN-1', '20240101', 1), ...series('MRN-1', '20240301', 2) };
    await installation.member(studyId, 'physician');
    await installation.member(studyId, 'physician');
    await importCohort(installation, studyId, original);
    const { prisma } = installation.app;
    const [begun, untouched] = await prisma.assignment.findMany({ where: { case: { studyId } } });
    await prisma.assignment.update({ where: { id: begun.id }, data: { startedAt: new Date() } });
    const [before] = await storedCases();

    const declined = await begin(series('MRN-1', '20240301', 9));
    await declined.choose('MRN-1', { excluded: { [before.followupExam!.sourceKey]: 'duplicate' } });
    await declined.commit();
    expect(await storedCases()).toEqual([before]);

    const { totals } = await importCohort(installation, studyId, series('MRN-1', '20240301', 9));
    expect(totals).toMatchObject({ created: 0, scansCorrected: 1, readsFlagged: 1 });
    const [after] = await storedCases();
    expect(after).toMatchObject({
      id: before.id,
      baselineId: before.baselineId,
      followup: { version: 2, importerVersion: 1 },
    });
    expect(after.followup!.sourceSha256).not.toBe(before.followup!.sourceSha256);
    const flagged = await prisma.assignment.findMany({
      where: { id: { in: [begun.id, untouched.id] }, scanChangedAt: { not: null } },
    });
    expect(flagged.map(({ id }) => id)).toEqual([begun.id]);

    expect((await importCohort(installation, studyId, original)).notes.join()).toMatch(/That version stays/);
    expect(
      (await importCohort(installation, studyId, series('MRN-1', '20240301', 10, SHARP))).totals
        .scansCorrected,
    ).toBe(0);
    expect(await storedCases()).toMatchObject([{ baseline: after.baseline, followup: after.followup }]);
  });

  test.each([
    ['dates', csv('patient,date,report', '7,2024-01-01,Earlier', '7,2024-03-01,Later')],
    ['only the patient', csv('patient,baseline report,follow-up report', '7,Earlier,Later')],
  ])('text that names %s comes before its scans', async (_, table) => {
    await importCohort(installation, studyId, { 'text.csv': table });
    const [textOnly] = await storedCases();
    expect(textOnly).toMatchObject({ baselineId: null, followupId: null });
    const scans = { ...series('007', '20240101', 1), ...series('007', '20240301', 2) };
    await importCohort(installation, studyId, scans);
    await importCohort(installation, studyId, scans);
    const stored = await storedCases();
    expect(stored).toMatchObject([
      { id: textOnly.id, sourceReports: [{ findings: 'Earlier' }, { findings: 'Later' }] },
    ]);
    expect(intervalDays({ baseline: stored[0].baseline, followup: stored[0].followup })).toBe(60);
  });

  test("columns are mapped where their names say nothing, and a case holds each model's report", async () => {
    const cohort = await begin({
      'x.csv': csv('Who,System,Output', 'A,alpha,Nodule grew.', 'A,beta,Nodule shrank.', 'A,,The reference.'),
      'questions.csv': csv('patient,question,answer,supporting sentence', 'A,Which side?,Left,On the left.'),
      'bad.csv': csv('patient,type,text', 'A,BIGGER,nodule'),
    });
    expect((await cohort.preview()).tables).toMatchObject([{ role: 'text' }, {}, { role: 'unused' }]);
    await expect(cohort.commit()).rejects.toThrow(/bad\.csv, row 2, column "type": "BIGGER"/);
    await cohort.setOptions({
      mappings: { 'cohort/x.csv': { Who: 'patient', System: 'model', Output: 'differenceFindings' } },
      skippedTables: ['cohort/bad.csv'],
    });
    await cohort.commit();
    const [{ items }] = await storedCases();
    expect(items).toMatchObject([
      { source: null, versions: [{ content: { findings: 'The reference.' } }] },
      { support: 'On the left.' },
      { source: 'alpha', versions: [{ content: { findings: 'Nodule grew.' } }] },
      { source: 'beta', versions: [{ content: { findings: 'Nodule shrank.' } }] },
    ]);
    expect(JSON.stringify(items.map(({ versions }) => versions))).not.toMatch(/alpha|On the left/);
  });

  test('splits are seeded, and the leakage check finds the same pixels under two ids', async () => {
    const scans = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`s${n}.nii`, nifti(n)]));
    await importCohort(installation, studyId, {
      ...scans,
      'copy.nii': writeNifti(numberedPhantom(1, [0, 0, 50])),
      'splits.csv': csv('file,split', 's1.nii,train', 'copy.nii,test'),
    });
    const { operator } = installation;
    expect((await operator.call(patientsApi.checks, { studyId })).leaks).toMatchObject([
      { kind: 'samePixels', patients: ['P0001', 'P0002'], splits: ['test', 'train'] },
    ]);
    const draw = async (seed: number, replace = true) => {
      await operator.call(patientsApi.split, { studyId, shares: { train: 60, test: 40 }, seed, replace });
      return (await operator.call(patientsApi.list, { studyId })).patients.map(({ split }) => split);
    };
    expect((await draw(1, false)).slice(0, 2)).toEqual(['test', 'train']);
    const first = await draw(1);
    expect(first[0]).toBe(first[1]);
    expect(first.slice(1).sort()).toEqual(['test', 'test', 'train', 'train', 'train']);
    expect([await draw(2), await draw(3), await draw(4)]).not.toEqual([first, first, first]);
    expect(await draw(1)).toEqual(first);
    expect(await operator.call(patientsApi.checks, { studyId })).toMatchObject({
      seed: 1,
      leaks: [{ splits: [first[0]] }],
    });
    expect((await operator.call(patientsApi.list, { studyId, search: 'copy' })).total).toBe(0);
    expect(
      (await operator.call(patientsApi.list, { studyId, search: 'copy', withKey: true })).patients,
    ).toMatchObject([{ pseudonym: 'P0001' }]);
  });

  describe('the job', () => {
    const THREE = Object.fromEntries([1, 2, 3].map((n) => [`s${n}.nii`, nifti(n)]));
    /** Commits, and has the second scan's task do something else. */
    async function interrupted(instead: (signal: AbortSignal) => Promise<never>) {
      const cohort = await begin(THREE);
      const { app } = installation;
      const { runTask } = app;
      let calls = 0;
      app.runTask = (name, input, options) =>
        name === 'storeFoundScan' && ++calls === 2 ? instead(options.signal) : runTask(name, input, options);
      await cohort.client.call(cohortApi.commit, { importId: cohort.importId });
      await vi.waitFor(() => expect(calls).toBe(2), 60_000);
      return cohort;
    }
    const hang = (signal: AbortSignal) =>
      new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

    test('goes on after a stop, as does a preview', async () => {
      const waiting = await begin({ 'other.nii': nifti(9) });
      const cohort = await interrupted(hang);
      await installation.restart();
      expect((await cohort.settled()).result!.totals).toMatchObject({ created: 3, known: 0 });
      expect((await waiting.commit()).totals.created).toBe(1);
    });

    test('keeps the patients that it stored when it is cancelled', async () => {
      const { client, importId } = await interrupted(hang);
      await client.call(importsApi.cancel, { importId });
      await vi.waitFor(async () => {
        expect((await client.call(importsApi.list, { studyId })).imports).toMatchObject([
          { state: 'cancelled', result: { totals: { created: 1 } } },
        ]);
        expect(existsSync(installation.app.files.localPath(stagingOf(importId)))).toBe(false);
      }, 60_000);
      expect(await storedCases()).toHaveLength(1);
    });

    test('can be resumed after the disk was full', async () => {
      const cohort = await interrupted(() => Promise.reject(Object.assign(new Error(), { code: 'ENOSPC' })));
      expect(await cohort.settled()).toMatchObject({ error: "The server's disk is full.", resumable: true });
      await cohort.client.call(cohortApi.resume, { importId: cohort.importId });
      expect(await cohort.settled()).toMatchObject({
        state: 'done',
        error: null,
        result: { totals: { created: 3 } },
      });
    });
  });
});
