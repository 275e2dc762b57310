import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { sendFiles } from '@/lib/cli/send-files';
import { cohortApi } from '@/lib/contracts/cohort';
import { encodersApi } from '@/lib/contracts/encoders';
import { importsApi } from '@/lib/contracts/imports';
import { modelsApi } from '@/lib/contracts/models';
import { slicesOf } from '@/lib/domain/imaging/volume';
import { decodeFrame } from '@/lib/formats/frames/frame-codec';
import { writeNifti } from '@/lib/formats/scans/nifti/write-nifti';
import { csv, numberedPhantom, series } from '@/lib/testing/cohort-files';
import { box, maskPhantom } from '@/lib/testing/mask-phantom';
import { TINY_PACKAGE } from '@/lib/testing/paper-toy';
import { runRemembering } from '@/lib/testing/remembered';
import { startCluster } from '@/lib/testing/test-cluster';
import { CohortImport } from '@/lib/testing/test-cohort';
import { DATABASE_KINDS } from '@/lib/testing/test-database';
import { importMasks } from '@/lib/testing/test-masks';
import { uploadFile, whenEnded } from '@/lib/testing/test-reads';
import { hasS3, startS3 } from '@/lib/testing/test-s3';
import { writeFiles } from '@/lib/testing/write-dicom';
import { atlasFiles } from '@/lib/testing/write-masks';
import { inFolder, temporaryFolder } from '@/lib/testing/write-temporary';
import { encodersIn } from '../encoders/open-encoder';
import expected from '../encoders/fixture/expected.json';
import { tidyImports } from '../imports/tidy';
import type { FileStore } from '../storage/file-store';
import { moveStore } from '../storage/move-store';
import { openFiles } from '../storage/open-files';
import { readVolume } from '../storage/stored-volume';
import { GAVE_UP } from './job-kind';
import type { RunTask } from './tasks';

const WAIT = { timeout: 60_000, interval: 50 };
const PAIR = { baseline: { path: 'a.nii' }, followup: { path: 'b.nii' }, patient: 'MRN-1' };
const quality = { score: 0, grade: 'poor', reason: 'Not registered in this test.' };
const withoutRegistration: RunTask = (name, input, options) =>
  name === 'registerStoredPair'
    ? Promise.resolve({ hash: 'none', quality } as never)
    : runRemembering(name, input, options);

async function keysIn(files: FileStore, folder: string): Promise<string[]> {
  const keys = [];
  for await (const { key } of files.list(folder)) keys.push(key);
  return keys.sort();
}

describe.runIf(DATABASE_KINDS.includes('server') && hasS3())('processes that share no disk', () => {
  let s3: Awaited<ReturnType<typeof startS3>>;
  let cluster: Awaited<ReturnType<typeof startCluster>>;
  let studyId: string;
  const operator = () => cluster.installation.operator;
  const anApp = () => cluster.installation.app;
  const volumesOf = async () => {
    const found = await anApp().prisma.case.findMany({
      where: { studyId },
      include: { baseline: true, followup: true },
      orderBy: { number: 'asc' },
    });
    const scans = found.flatMap(({ baseline, followup }) => [baseline!, followup!]);
    return Promise.all(scans.map(({ manifestHash }) => readVolume(anApp().store, manifestHash)));
  };
  async function newWorker(runTask = withoutRegistration) {
    await cluster.stopWorkers();
    return cluster.open({ jobs: true }, runTask);
  }
  async function uploadPair(): Promise<string> {
    const { importId } = await operator().call(importsApi.create, { studyId });
    await uploadFile(operator(), importId, 'a.nii', writeNifti(numberedPhantom(1)));
    await uploadFile(operator(), importId, 'b.nii', writeNifti(numberedPhantom(2)));
    return importId;
  }

  beforeAll(async () => {
    s3 = await startS3();
    cluster = await startCluster(s3.config);
  }, 120_000);
  beforeEach(async () => void (studyId = await cluster.installation.study()));
  afterAll(async () => {
    await cluster?.stop();
    await s3?.stop();
  });

  test('an upload that breaks off and overlaps goes on at another app, and masks follow it', async () => {
    await Promise.all([cluster.open({ jobs: true }), cluster.open({ jobs: true })]);
    const liver = (z: number) =>
      maskPhantom({
        sizeMm: [48, 48, 32],
        structures: [{ name: 'liver', hu: 60, shapes: [box([0, 0, z], [32, 32, 16])] }],
      });
    const [before, after] = [liver(0), liver(2)];
    const bytes = Buffer.from(writeNifti(before.volume));
    const { importId } = await operator().call(importsApi.create, { studyId });
    const send = (offset: number, body: BodyInit) =>
      operator().send(
        importsApi.upload,
        { importId },
        {
          query: { path: 'a.nii', offset: String(offset) },
          headers: { 'content-type': 'application/octet-stream' },
          ...{ body, duplex: 'half' },
        },
      );
    const received = async () =>
      (await operator().call(cohortApi.received, { importId, paths: ['a.nii', 'b.nii'] })).bytes;
    await send(0, Buffer.alloc(9000, 1));
    await send(0, bytes.subarray(0, 1000));
    const chunks = [bytes.subarray(1000, 3000)];
    const broken = new ReadableStream(
      {
        pull: (stream) =>
          chunks.length > 0
            ? stream.enqueue(chunks.pop())
            : stream.error(Object.assign(new Error(), { code: 'ECONNRESET' })),
      },
      { highWaterMark: 0 },
    );
    expect((await send(1000, broken)).status).toBe(400);
    expect(await received()).toEqual([3000, 0]);
    expect((await send(3001, bytes.subarray(3001))).status).toBe(409);
    await send(2000, bytes.subarray(2000));
    await uploadFile(operator(), importId, 'b.nii', writeNifti(after.volume));
    await operator().call(importsApi.start, { importId, pair: PAIR });
    expect(await whenEnded(operator(), importId)).toMatchObject({ state: 'done' });
    expect(await volumesOf()).toEqual([before.volume, after.volume]);
    const { registrationHash, baseline } = await anApp().prisma.case.findFirstOrThrow({
      where: { studyId },
      include: { baseline: true },
    });
    const { store } = anApp();
    const frame = await store.frame(
      await store.manifest(baseline!.manifestHash),
      before.volume.grid.size[2] >> 1,
    );
    expect(await decodeFrame(frame!.bytes)).toEqual(
      [...slicesOf(before.volume)][before.volume.grid.size[2] >> 1],
    );
    expect(await anApp().store.has(registrationHash!)).toBe(true);

    const masks = inFolder('MRN-1/baseline', atlasFiles(before.masks));
    expect(await importMasks(operator(), studyId, masks)).toMatchObject({ stored: 1, error: null });
    await expect.poll(() => keysIn(anApp().files, 'imports'), WAIT).toEqual([]);
  });

  test('a cohort from the command line is previewed by one worker and stored by another', async () => {
    const first = await newWorker();
    const folder = writeFiles(path.join(temporaryFolder(), 'cohort'), {
      'P1.zip': zipSync({ ...series('P1', '20240101', 1), ...series('P1', '20240301', 2) }),
      ...series('P2', '20240101', 3),
      ...series('P2', '20240301', 4),
      'notes.csv': csv('patient_id,date,clinical_notes', 'P1,2024-02-01,A cough.'),
      'empty.dcm': Buffer.alloc(0),
    });
    const { importId } = await operator().call(importsApi.create, { studyId });
    expect(await sendFiles(anApp(), importId, folder, '')).toBe('cohort');
    expect((await keysIn(anApp().files, 'imports')).join()).not.toMatch(/P1|P2/);
    await operator().call(cohortApi.analyse, { importId });
    const cohort = new CohortImport(cluster.installation, studyId, importId);
    expect(await cohort.settled()).toMatchObject({ state: 'preview' });
    expect((await cohort.skipped()).map((file) => file.path)).toEqual(['cohort/empty.dcm']);

    await newWorker();
    await first.files.removeFolder(`imports/${importId}/work/thumbnails`);
    const scanId = (await cohort.patients())[1].exams[0].scans[0].id;
    const png = await (await operator().call(cohortApi.thumbnail, { importId, scanId })).arrayBuffer();
    expect(Buffer.from(png).toString('latin1', 1, 4)).toBe('PNG');
    await cohort.setOptions({ pairing: 'consecutive' });
    await newWorker();
    expect((await cohort.commit()).totals).toMatchObject({ created: 2, notesAdded: 1, scansFailed: 0 });
    expect(await volumesOf()).toEqual([1, 2, 3, 4].map((n) => numberedPhantom(n)));

    // Each process clears the copies on its own disk.
    await expect.poll(() => keysIn(anApp().files, 'imports'), WAIT).toEqual([]);
    for (const app of [anApp(), anApp()]) {
      await tidyImports(app, new Date(0));
      expect(await keysIn(openFiles({ dataFolder: app.config.dataFolder }), 'imports')).toEqual([]);
    }
  });

  test('a model and an encoder that one app was given serve everywhere', async () => {
    const { id: modelId } = await operator().call(modelsApi.add, { folder: path.resolve(TINY_PACKAGE) });
    const reader = await cluster.installation.member(studyId, 'physician');
    for (const name of ['decoder.0.data', 'tokenizer.json']) {
      const served = await (await reader.call(modelsApi.file, { modelId, name })).arrayBuffer();
      expect(Buffer.from(served).equals(readFileSync(path.join(TINY_PACKAGE, name)))).toBe(true);
    }
    await operator().call(modelsApi.remove, { modelId });
    expect((await reader.call(modelsApi.list, {})).models).toEqual([]);

    const source = path.join(import.meta.dirname, '../encoders/fixture');
    await operator().call(encodersApi.choose, { role: 'bleurt', source });
    const dataFolder = temporaryFolder();
    const encoder = await encodersIn({ ...anApp().store.place, dataFolder })('bleurt');
    if ('reason' in encoder) throw new Error(encoder.reason);
    const [reference, prediction] = expected.pairs[0];
    expect((await encoder.ratePair(reference, prediction)).rating).toBeCloseTo(expected.ratings[0], 4);
    expect((await keysIn(openFiles({ dataFolder }), 'encoders')).join()).toContain('model.onnx');
  });

  test('a start takes no job from a live worker, and one that is cut off hands its job on', async () => {
    const steps: string[] = [];
    const holder = await newWorker(async (_name, _input, { signal }) => {
      steps.push('began');
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
      steps.push('let go');
      holder.runTask = withoutRegistration;
      throw signal.reason;
    });
    const [importId, unsent] = [await uploadPair(), await uploadPair()];
    await operator().call(importsApi.start, { importId, pair: PAIR });
    await vi.waitFor(() => expect(steps).toEqual(['began']), WAIT);

    const other = await cluster.open({ jobs: true }, (name, input, options) => {
      if (steps.length < 2) steps.push('ran twice at once');
      return withoutRegistration(name, input, options);
    });
    await other.jobs.enqueue('import', importId);
    const putBack = "SELECT FROM pgboss.job WHERE name = 'import' AND start_after > created_on";
    await expect.poll(async () => (await other.pool.query(putBack)).rowCount, WAIT).toBe(1);
    expect(await operator().call(importsApi.get, { importId: unsent })).toMatchObject({ state: 'uploading' });

    await other.pool.query(`SELECT pg_terminate_backend(pid) FROM pg_locks l, pg_database d
      WHERE locktype = 'advisory' AND mode = 'ExclusiveLock' AND l.database = d.oid AND datname = current_database()`);
    expect(await whenEnded(operator(), importId)).toMatchObject({ result: { cases: [{ created: true }] } });
    expect(steps).toEqual(['began', 'let go']);
  });

  test.each([
    [1, { state: 'done', error: null }],
    [2, { state: 'failed', error: GAVE_UP }],
  ])('a job that loses its process has three attempts (%i earlier)', async (deaths, outcome) => {
    await cluster.stopWorkers();
    const importId = await uploadPair();
    await operator().call(importsApi.start, { importId, pair: PAIR });
    // All that a killed worker leaves: an active job whose lock is free.
    await anApp().pool.query(
      `UPDATE pgboss.job SET state = 'active', started_on = now() - interval '3 s', retry_count = $1
       WHERE singleton_key = $2`,
      [deaths, importId],
    );
    await anApp().prisma.import.update({ where: { id: importId }, data: { state: 'running' } });
    await newWorker();
    expect(await whenEnded(operator(), importId)).toMatchObject(outcome);
  });

  test('a store that is not the database’s is refused at the start, with the cause', async () => {
    const credentials = { accessKeyId: 'tests', secretAccessKey: 'another' };
    for (const [changes, message] of [
      [null, /store is not the data folder .*no installation\.json/],
      [{ prefix: 'elsewhere/' }, /store is not the bucket scans\/elsewhere/],
      [{ bucket: 'absent' }, /cannot use the bucket absent .*NoSuchBucket/],
      [{ credentials }, /cannot use the bucket scans .*SignatureDoesNotMatch/],
    ] as const)
      await expect(cluster.open({ s3: changes && { ...s3.config, ...changes } })).rejects.toThrow(message);
  });

  test('an installation moves from its data folder to a bucket, and the folder is then refused', async () => {
    const alone = await startCluster(null, 1);
    try {
      const { app } = alone.installation;
      const parts = [Buffer.alloc(17 * 2 ** 20, 7), Buffer.from('the end')];
      const [hash, damaged] = [await app.store.put(parts), await app.store.put([Buffer.from('sound')])];
      const place = { dataFolder: temporaryFolder(), s3: { ...s3.config, prefix: 'moved/' } };
      const move = () => moveStore(app, openFiles(place), () => {});
      writeFileSync(app.files.localPath(app.store.keyOf(damaged)), 'rotten');
      await expect(move()).rejects.toThrow(/is damaged/);
      await app.store.remove(damaged);
      expect(await move()).toEqual({ files: 1, bytes: 17 * 2 ** 20 + 7 });

      const { store } = await alone.open(place);
      expect((await store.readRange(hash, 17 * 2 ** 20, 17 * 2 ** 20 + 7)).toString()).toBe('the end');
      await expect(store.readRange(hash, 2 ** 25, 2 ** 25 + 1)).rejects.toThrow(/not as long as/);
      await expect(store.read(damaged)).rejects.toMatchObject({ code: 'ENOENT' });
      await expect(alone.open({ dataFolder: app.config.dataFolder })).rejects.toThrow(/scans were moved/);
    } finally {
      await alone.stop();
    }
  });
});
