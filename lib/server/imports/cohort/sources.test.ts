import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { cohortApi } from '@/lib/contracts/cohort';
import { importsApi } from '@/lib/contracts/imports';
import { onEachDatabase } from '@/lib/testing/test-app';
import type { TestClient } from '@/lib/testing/test-client';
import { csv, numberedPhantom, series } from '@/lib/testing/cohort-files';
import { CohortImport, skipRegistration } from '@/lib/testing/test-cohort';
import { hasOrthanc, startOrthanc } from '@/lib/testing/test-orthanc';
import { inFolder, temporaryFolder } from '@/lib/testing/write-temporary';
import { readVolume } from '../../storage/stored-volume';

const PAIR = { ...series('MRN-1', '20240101', 1), ...series('MRN-1', '20240301', 2) };

const sendPart = (client: TestClient, importId: string, offset: number, bytes: Uint8Array, headers = {}) =>
  client.send(
    importsApi.upload,
    { importId },
    {
      query: { path: 'all.zip', offset: String(offset) },
      body: Buffer.from(bytes),
      headers: { 'content-type': 'application/octet-stream', ...headers },
    },
  );

onEachDatabase((installation) => {
  test('an upload goes on from where it broke off, also after a restart', async () => {
    const studyId = await installation.study();
    const pi = await installation.member(studyId, 'pi');
    const zip = zipSync({ ...PAIR, 'reports.csv': csv('patient,date,report', 'MRN-1,2024-03-01,Clear.') });
    const { importId } = await pi.call(importsApi.create, { studyId, resumeKey: 'k' });
    await sendPart(pi, importId, 0, zip.subarray(0, 1000));
    await installation.restart();
    skipRegistration(installation);

    expect(await pi.call(importsApi.create, { studyId, resumeKey: 'k' })).toEqual({ importId });
    expect(await pi.call(cohortApi.received, { importId, paths: ['all.zip', 'other'] })).toEqual({
      bytes: [1000, 0],
    });
    expect((await sendPart(pi, importId, 1001, zip.subarray(1001))).status).toBe(409);
    expect(
      (await sendPart(pi, importId, 1000, zip.subarray(1000), { 'content-length': '600000000000' })).status,
    ).toBe(413);
    expect((await sendPart(pi, importId, 900, zip.subarray(900))).status).toBe(200);
    await pi.call(cohortApi.analyse, { importId });
    const cohort = new CohortImport(installation, studyId, importId, pi);
    await cohort.settled();
    expect((await cohort.commit()).totals).toMatchObject({ created: 1, scansAdded: 2, reportsAdded: 1 });
  });

  test('a PI can name a folder under an allowed root, and nothing else', async () => {
    const disk = temporaryFolder({
      ...inFolder('allowed/one', PAIR),
      ...inFolder('private', series('MRN-2', '20240101', 3)),
    });
    const root = path.join(disk, 'allowed');
    symlinkSync(path.join(disk, 'private'), path.join(root, 'link'));
    symlinkSync(path.join(disk, 'private'), path.join(root, 'one', 'link'));
    mkdirSync(`${root}-too`);
    installation.config.importRoots = [root];
    const studyId = await installation.study();
    const pi = await installation.member(studyId, 'pi');
    const { importId } = await pi.call(importsApi.create, { studyId });
    for (const folder of [
      disk,
      `${root}/../private`,
      `${root}/link`,
      `${root}-too`,
      `${disk}/absent`,
      'allowed/one',
    ])
      await expect(pi.call(cohortApi.analyse, { importId, folder })).rejects.toThrow(
        /not under a folder that the administrator allows/,
      );
    await expect(pi.call(cohortApi.analyse, { importId, tables: [`${disk}/x.csv`] })).rejects.toThrow(
      /not under/,
    );
    installation.config.importRoots.push(installation.config.dataFolder);
    await expect(
      pi.call(cohortApi.analyse, { importId, folder: installation.config.dataFolder }),
    ).rejects.toThrow(/other studies' files/);

    await pi.call(cohortApi.analyse, { importId, folder: path.join(root, 'one') });
    const cohort = new CohortImport(installation, studyId, importId, pi);
    await cohort.settled();
    expect(Object.keys(await cohort.pairs())).toEqual(['MRN-1']);
    expect(await cohort.skipped()).toMatchObject([
      { path: 'one/link', reason: 'It is a link that leaves the folder.' },
    ]);
  });

  describe.runIf(hasOrthanc())('with Orthanc as the PACS', () => {
    let orthanc: Awaited<ReturnType<typeof startOrthanc>>;
    beforeAll(async () => {
      orthanc = await startOrthanc({
        ...PAIR,
        ...series('MRN-1', '20240505', 3, { Modality: 'MR' }),
        ...series('MRN-2', '20240101', 4),
      });
    });
    afterAll(() => orthanc.stop());

    test('CT exams are found and pulled, voxel for voxel', async () => {
      installation.config.pacs = orthanc.config;
      const studyId = await installation.study();
      const search = async (query: object) =>
        (await installation.operator.call(cohortApi.searchPacs, { studyId, ...query })).exams;
      const exams = await search({ patientIds: ['MRN-1', 'nobody'] });
      expect(exams).toMatchObject([
        { date: '2024-01-01', patientName: 'Sample^Robin', instances: 8 },
        { date: '2024-03-01' },
      ]);
      expect((await search({ to: '2024-01-31' })).map(({ patientId }) => patientId)).toEqual([
        'MRN-1',
        'MRN-2',
      ]);

      const cohort = await CohortImport.begin(installation, studyId, null, {
        pacsExams: ['1.2.3', ...exams.map(({ studyUid }) => studyUid)],
      });
      expect(await cohort.skipped()).toMatchObject([
        { path: 'PACS/1.2.3', reason: expect.stringContaining('does not have this exam') },
      ]);
      await cohort.commit();
      const { followup } = await installation.app.prisma.case.findFirstOrThrow({
        where: { studyId },
        include: { followup: true },
      });
      expect(await readVolume(installation.app.store, followup!.manifestHash)).toEqual(numberedPhantom(2));
    });

    test('a wrong password is named without being shown, and the import resumes once it is mended', async () => {
      installation.config.pacs = orthanc.config;
      const studyId = await installation.study();
      const { exams } = await installation.operator.call(cohortApi.searchPacs, {
        studyId,
        patientIds: ['MRN-2'],
      });
      installation.config.pacs = { ...orthanc.config, authorization: 'Basic d3Jvbmc6d3Jvbmc=' };
      const cohort = await CohortImport.begin(installation, studyId, null, {
        pacsExams: [exams[0].studyUid],
      });
      expect(cohort.first).toMatchObject({
        resumable: true,
        error: expect.stringMatching(/refused access \(HTTP 401\)/),
      });
      expect(cohort.first.error).not.toContain('d3Jvbmc');
      installation.config.pacs = orthanc.config;
      await cohort.client.call(cohortApi.resume, { importId: cohort.importId });
      await cohort.settled();
      expect(await cohort.pairs()).toEqual({ 'MRN-2': ['2024-01-01'] });
    });
  });
});
