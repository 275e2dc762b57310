import { readdirSync } from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { importsApi } from '@/lib/contracts/imports';
import { resultsApi } from '@/lib/contracts/results';
import { writeNifti } from '@/lib/formats/scans/nifti/write-nifti';
import { makePhantom } from '@/lib/testing/phantom';
import { onEachDatabase } from '@/lib/testing/test-app';
import {
  EXAMPLE_TABLE,
  importFiles,
  openRead,
  phantomExam,
  phantomPair,
  uploadFile,
  whenEnded,
  whenImportsCleared,
} from '@/lib/testing/test-reads';
import type { Files } from '@/lib/testing/write-dicom';
import { inFolder, temporaryFolder } from '@/lib/testing/write-temporary';

const pairOf = (baseline: Files, followup: Files): Files => ({
  ...inFolder('baseline', baseline),
  ...inFolder('followup', followup),
});
const nifti = (z: number) => writeNifti(makePhantom({ originMm: [0, 0, z] }));

onEachDatabase((installation) => {
  const storedFiles = () =>
    readdirSync(installation.config.dataFolder, { recursive: true, withFileTypes: true })
      .filter(
        (entry) =>
          entry.isFile() &&
          /scans|imports/.test(path.relative(installation.config.dataFolder, entry.parentPath)),
      )
      .map(({ name }) => name)
      .sort();
  const rowCounts = () => {
    const { prisma } = installation.app;
    return Promise.all([
      prisma.patient.count(),
      prisma.scan.count(),
      prisma.case.count(),
      prisma.item.count(),
    ]);
  };

  test('a zip and a NIfTI file become a registered case, with dates shifted and their interval kept', async () => {
    const studyId = await installation.study();
    const files = {
      'a.zip': zipSync(phantomExam('MRN-7', '20240101', 0)),
      'b.nii': nifti(40),
      'text.csv': EXAMPLE_TABLE,
    };
    const { result } = await importFiles(installation.operator, studyId, files, {
      baseline: { path: 'a.zip' },
      followup: { path: 'b.nii', date: '2024-04-07' },
    });
    expect(result!.cases).toMatchObject([{ label: 'Case 1', created: true, itemsAdded: 6 }]);
    const read = await openRead(await installation.member(studyId, 'physician'), studyId);
    expect(read.intervalDays).toBe(97);
    expect(read.scans.baseline!.facts.date! < '2024-01-01').toBe(true);
    expect(read.scans.followup!.grid.originMm).toEqual([0, 0, 40]);
    expect(read.sourceReports.followup!.impression).toBe('Larger nodule. Small right effusion.');
    expect(read.registration).not.toBeNull();
    expect(JSON.stringify(await installation.app.prisma.scan.findMany())).not.toMatch(
      /MRN-7|Phantom\^One|2\.25\./,
    );
  });

  test('importing again changes nothing, and different text does not replace what is there', async () => {
    const studyId = await installation.study();
    await importFiles(installation.operator, studyId, phantomPair(1));
    await whenImportsCleared(installation);
    const before = [await rowCounts(), storedFiles()];
    expect((await importFiles(installation.operator, studyId, phantomPair(1))).result!.cases).toMatchObject([
      { created: false, itemsAdded: 0 },
    ]);
    const changed = Buffer.from(EXAMPLE_TABLE.toString().replace('from 8 mm to 13 mm', 'from 8 mm to 31 mm'));
    const { result } = await importFiles(installation.operator, studyId, {
      ...phantomPair(1),
      'table.csv': changed,
    });
    expect(result!.notes.join()).toMatch(/Case 1 keeps its own version of the difference report/);
    await whenImportsCleared(installation);
    expect([await rowCounts(), storedFiles()]).toEqual(before);
  });

  test('unnamed NIfTI pairs with the same file names are different patients', async () => {
    const studyId = await installation.study();
    for (const z of [100, 200])
      await importFiles(
        installation.operator,
        studyId,
        pairOf({ 'ct.nii': nifti(z) }, { 'ct.nii': nifti(z + 1) }),
      );
    const { cases } = await installation.operator.call(resultsApi.cases, { studyId });
    expect(cases.map(({ patient, intervalDays }) => [patient, intervalDays])).toEqual([
      ['P0001', null],
      ['P0002', null],
    ]);
  });

  const sound = phantomExam('MRN-9', '20240101', 300);
  const later = phantomExam('MRN-9', '20240301', 301);
  const cut = (bytes: Uint8Array) => bytes.subarray(0, bytes.length - 500);
  test.each<[string, Files, RegExp]>([
    [
      'a truncated slice',
      pairOf(sound, { ...later, 'slice-0003.dcm': cut(later['slice-0003.dcm']) }),
      /slice-0003\.dcm/,
    ],
    ['a truncated NIfTI file', pairOf(sound, { 'late.nii': cut(nifti(7)) }), /late\.nii/],
    ['a truncated zip', pairOf({ 'early.zip': cut(zipSync(sound)) }, later), /early\.zip/],
    [
      'a file that is no scan',
      pairOf(sound, { 'notes.txt': Buffer.from('hello') }),
      /no usable CT scan.*notes\.txt/s,
    ],
    [
      'reversed dates',
      pairOf(later, sound),
      /baseline \(2024-03-01\) is later than the follow-up \(2024-01-01\)/,
    ],
    ['two patients', pairOf(sound, phantomExam('MRN-8', '20240301', 302)), /"MRN-9".*"MRN-8"/],
    [
      'two reconstructions of one exam',
      pairOf({ 'valid_1_a_1.nii': nifti(10) }, { 'valid_1_a_2.nii': nifti(11) }),
      /the same exam/,
    ],
    ['one scan twice', pairOf({ 'a.nii': nifti(9) }, { 'b.nii': nifti(9) }), /the same scan/],
    [
      'two exams as one date',
      pairOf({ ...inFolder('x', sound), ...inFolder('y', later) }, later),
      /more than one exam/,
    ],
    [
      'an unknown change type',
      { ...pairOf(sound, later), 'e.csv': Buffer.from('type,text\nNEW,a\nBIGGER,b') },
      /^e\.csv, row 3, column "type": "BIGGER" is not one of NEW/,
    ],
  ])('%s is named, and leaves nothing behind', async (_, files, message) => {
    const studyId = await installation.study();
    await whenImportsCleared(installation);
    const before = [await rowCounts(), storedFiles()];
    const { state, error } = await importFiles(installation.operator, studyId, files);
    expect({ state, error }).toEqual({ state: 'failed', error: expect.stringMatching(message) });
    expect(error).not.toContain(installation.config.dataFolder);
    expect([await rowCounts(), storedFiles()]).toEqual(before);
  });

  test('a PI can name no path outside the upload, and the command line can', async () => {
    const studyId = await installation.study();
    const pi = await installation.member(studyId, 'pi');
    const folder = temporaryFolder(phantomPair(5));
    const pair = {
      baseline: { path: path.join(folder, 'baseline') },
      followup: { path: path.join(folder, 'followup') },
    };
    const { importId } = await pi.call(importsApi.create, { studyId });
    for (const name of ['../x', 'a/../../x', '/x', 'a\\..\\..\\x'])
      expect((await uploadFile(pi, importId, name, Buffer.from('x'))).status).toBe(400);
    await expect(pi.call(importsApi.start, { importId, pair })).rejects.toMatchObject({ code: 'invalid' });
    await installation.operator.call(importsApi.start, { importId, pair });
    expect((await whenEnded(pi, importId)).state).toBe('done');
  });

  test('cancelling an upload removes its files', async () => {
    const { operator } = installation;
    const { importId } = await operator.call(importsApi.create, { studyId: await installation.study() });
    await uploadFile(operator, importId, 'baseline/half.dcm', Buffer.from('x'));
    expect(storedFiles()).toContain('half.dcm');
    await operator.call(importsApi.cancel, { importId });
    expect(storedFiles()).not.toContain('half.dcm');
  });

  test('an import that a stop interrupted is finished after the next start', async () => {
    const studyId = await installation.study();
    const { operator, app } = installation;
    const { importId } = await operator.call(importsApi.create, { studyId });
    for (const [name, bytes] of Object.entries(phantomPair(6)))
      await uploadFile(operator, importId, name, bytes);
    const started = new Promise<void>((resolve) => {
      app.runTask = (_name, _input, { signal }) =>
        new Promise<never>(
          (_, reject) => (resolve(), signal.addEventListener('abort', () => reject(signal.reason))),
        );
    });
    await operator.call(importsApi.start, {
      importId,
      pair: { baseline: { path: 'baseline' }, followup: { path: 'followup' } },
    });
    await started;
    await installation.restart();
    expect((await whenEnded(installation.operator, importId)).result!.cases).toMatchObject([
      { created: true },
    ]);
  });
});
