import { readdirSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { caseImagesApi } from '@/lib/contracts/case-images';
import { masksApi } from '@/lib/contracts/masks';
import { add } from '@/lib/domain/imaging/vector';
import { decodeMasks } from '@/lib/formats/masks/mask-file';
import { translationRegistration } from '@/lib/domain/registration/registration';
import { encodeRegistration } from '@/lib/formats/registration-file';
import { box, maskPhantom, type Shape } from '@/lib/testing/mask-phantom';
import { onEachDatabase, type Person } from '@/lib/testing/test-app';
import { skipRegistration } from '@/lib/testing/test-cohort';
import { importMasks } from '@/lib/testing/test-masks';
import { freeze } from '@/lib/testing/test-protocol';
import { EXAMPLE_TABLE, importFiles, openRead } from '@/lib/testing/test-reads';
import { dicomFiles } from '@/lib/testing/write-dicom';
import { atlasFiles, segFile } from '@/lib/testing/write-masks';
import { inFolder } from '@/lib/testing/write-temporary';

const abdomen = (...lesions: Shape[]) =>
  maskPhantom({
    sizeMm: [80, 64, 48],
    structures: [
      { name: 'liver', hu: 60, shapes: [box([0, 0, 0], [64, 48, 32])] },
      { name: 'liver_lesion', hu: 20, shapes: lesions },
    ],
  });
const before = abdomen(box([-20, 0, 0], [8, 8, 8]));
const after = abdomen(box([-20, 0, 0], [12, 12, 12]), box([20, 0, 0], [4, 4, 4]));
const COHORT = {
  ...inFolder('all/MRN-7/baseline', atlasFiles(before.masks)),
  ...inFolder('all/MRN-7/follow-up', atlasFiles(after.masks)),
};

onEachDatabase((installation) => {
  let studyId: string;
  let caseId: string;
  let pi: Person;
  const sets = async () => (await pi.call(masksApi.ofCase, { studyId, caseId })).sets;
  const lesionVolumes = async (at: number) =>
    (await sets())[at].measurements.lesions.map(({ volumeCm3 }) => volumeCm3);

  beforeAll(async () => {
    skipRegistration(installation);
    studyId = await installation.study();
    pi = await installation.member(studyId, 'pi');
    const exam = ({ volume }: typeof before, StudyDate: string) =>
      dicomFiles(volume, { tags: { PatientID: 'MRN-7', StudyDate } });
    const files = {
      ...inFolder('baseline', exam(before, '20240101')),
      ...inFolder('followup', exam(after, '20240401')),
    };
    caseId = (await importFiles(pi, studyId, { ...files, 'table.csv': EXAMPLE_TABLE })).result!.cases[0].id;
  });

  test('a cohort’s masks go to the scans that their paths name, and none by a guess', async () => {
    const report = await importMasks(pi, studyId, {
      ...COHORT,
      ...inFolder('all/MRN-70', atlasFiles(before.masks)),
      'all/MRN-7/undated.dcm': segFile(before.masks),
    });
    expect(report).toMatchObject({ scans: 2, stored: 2, refused: 0, unmatched: 3, error: null });
    expect(report.notes.map(({ text }) => text).join()).toMatch(
      /undated.dcm: it may be of 2 scans.*MRN-70.*names no patient/,
    );
    expect([await lesionVolumes(0), await lesionVolumes(1)]).toEqual([[0.512], [1.728, 0.064]]);
    expect(await importMasks(pi, studyId, COHORT)).toMatchObject({ stored: 0, unchanged: 2 });
    await expect.poll(() => readdirSync(path.join(installation.config.dataFolder, 'imports'))).toEqual([]);
  });

  test('a set that does not fit is refused, and the stored one stays', async () => {
    const grid = { ...before.masks.grid, originMm: add(before.masks.grid.originMm, [0, 0, 200]) };
    const report = await importMasks(
      pi,
      studyId,
      inFolder('P0001_baseline', atlasFiles({ ...before.masks, grid })),
    );
    expect(report).toMatchObject({
      refused: 1,
      notes: [{ text: expect.stringMatching(/^Case 1, baseline: .*does not fit/) }],
    });
    expect((await sets())[0].versions).toHaveLength(1);
  });

  test('a SEG drawn in another viewer finds its scan by the UID that DeltaRead gave', async () => {
    const { scans } = await pi.call(caseImagesApi.ofCase, { studyId, caseId });
    const SeriesInstanceUID = /series\/([\d.]+)/.exec(scans.followup!.framesUrl)![1];
    const seg = segFile(before.masks, {
      FrameOfReferenceUID: `${SeriesInstanceUID}.0`,
      ReferencedSeriesSequence: [{ SeriesInstanceUID }],
    });
    expect(await importMasks(pi, studyId, { 'x.dcm': seg }, { kind: 'predicted' })).toMatchObject({
      stored: 1,
      notes: [],
    });
    expect((await sets())[2]).toMatchObject({ timepoint: 'followup', kind: 'predicted' });
    const scanId = (await pi.call(masksApi.list, { studyId })).cases[0].scans[0].id;
    expect((await importMasks(pi, studyId, { 'x.dcm': seg }, { scanId })).notes[0].text).toContain(
      'another scan',
    );
  });

  test('lesions are matched only through a usable registration', async () => {
    const matches = async () =>
      (await pi.call(masksApi.matches, { studyId, caseId, kind: 'reference' })).matches;
    expect(await matches()).toBeNull();
    const registration = translationRegistration([0, 0, 0]);
    const registrationHash = await installation.app.store.put([encodeRegistration(registration)]);
    await installation.app.prisma.case.update({
      where: { id: caseId },
      data: { registrationHash, registrationQuality: { ...registration.quality } },
    });
    expect(await matches()).toEqual([
      { status: 'matched', baseline: [1], followup: [1] },
      { status: 'new', baseline: [], followup: [2] },
    ]);
  });

  test('a physician sees and corrects what the protocol allows, and no correction undoes another', async () => {
    const readerUnder = async (masks: 'predicted' | 'correct') => {
      await freeze(pi, studyId, { readersPerCase: null }, { masks });
      const reader = await installation.member(studyId, 'physician');
      return {
        reader,
        address: {
          ...(await openRead(reader, studyId)).masks!,
          timepoint: 'baseline',
          kind: 'reference',
        } as const,
      };
    };
    const blind = await readerUnder('predicted');
    expect(await blind.reader.call(masksApi.offered, blind.address)).toMatchObject({
      sets: [{ kind: 'predicted' }],
      canCorrect: false,
    });
    expect((await blind.reader.send(masksApi.voxels, { ...blind.address, version: 1 })).status).toBe(403);
    const predicted = { ...blind.address, timepoint: 'followup', kind: 'predicted', changes: [] };
    expect((await blind.reader.send(masksApi.correct, predicted)).status).toBe(403);

    const { reader, address } = await readerUnder('correct');
    const lesion = [...before.masks.structures[1].runs];
    const erase = { ...address, changes: [{ name: 'liver_lesion', added: [], removed: lesion.slice(0, 2) }] };
    const paint = { ...address, changes: [{ name: 'liver_cyst', added: [15020, 15022], removed: [] }] };
    const saved = await Promise.all([erase, paint].map((input) => reader.call(masksApi.correct, input)));
    expect(saved.map(({ version }) => version).sort()).toEqual([2, 3]);
    expect(await lesionVolumes(0)).toEqual([0.48, 0.016]);
    expect(await importMasks(pi, studyId, COHORT)).toMatchObject({ stored: 0, unchanged: 2 });
    expect((await reader.send(masksApi.correct, { ...paint, draftKey: 'of-another-scan' })).status).toBe(409);
    // Sent again after a lost reply.
    expect(await reader.call(masksApi.correct, paint)).toEqual({ version: 3 });
    for (const change of [{ added: [39, 41] }, { added: [5] }, { added: [1e9, 1e9 + 1] }, { name: 'spleen' }])
      expect(
        (await reader.send(masksApi.correct, { ...paint, changes: [{ ...paint.changes[0], ...change }] }))
          .status,
      ).toBe(400);

    const first = await (await reader.call(masksApi.voxels, { ...address, version: 1 })).arrayBuffer();
    expect([...decodeMasks(new Uint8Array(first)).structures[1].runs]).toEqual(lesion);
  });

  test('a downloaded version reads back as it was, and an earlier one can be restored', async () => {
    const [{ versions, measurements }] = await sets();
    expect(versions.map(({ origin, author }) => `${origin} by ${author}`)).toEqual([
      'correction by Test physician',
      'correction by Test physician',
      'upload by Test pi',
    ]);
    const zip = await (
      await pi.call(masksApi.download, { studyId, maskSetId: versions[0].id })
    ).arrayBuffer();
    expect(await pi.call(masksApi.restore, { studyId, maskSetId: versions[2].id })).toEqual({ version: 4 });
    expect(await lesionVolumes(0)).toEqual([0.512]);
    await importMasks(pi, studyId, { 'P0001-baseline.zip': new Uint8Array(zip) });
    expect((await sets())[0].measurements.lesions).toEqual(measurements.lesions);
  });
});
