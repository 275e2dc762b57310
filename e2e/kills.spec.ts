import { readFileSync } from 'node:fs';
import { expect, test, type APIRequestContext } from '@playwright/test';
import { accountsApi } from '@/lib/contracts/accounts';
import { requestFor } from '@/lib/contracts/endpoint';
import { importsApi } from '@/lib/contracts/imports';
import { readingApi } from '@/lib/contracts/reading';
import { studiesApi } from '@/lib/contracts/studies';
import { available } from '@/lib/testing/optional';
import { makePhantom } from '@/lib/testing/phantom';
import { dicomFiles } from '@/lib/testing/write-dicom';
import { Installation } from './support/installation';
import { OwnPostgres, postgresBinaries } from './support/own-postgres';
import { EXAMPLE_TABLE } from './support/pairs';
import { emailOf, PASSWORD } from './support/people';
import { compareWithDatabase } from './support/saved-edits';
import { apiOf } from './support/studies';
import { TypingReader } from './support/typing-reader';

test.skip(!available("PostgreSQL's server programs", Boolean(postgresBinaries())));

const READERS = ['Reader One', 'Reader Two', 'Reader Three'];
const eventually = expect.configure({ timeout: 180_000 });

let postgres: OwnPostgres;
const processes: Installation[] = [];
const readers: TypingReader[] = [];

test.afterEach(async () => {
  const { status, expectedStatus } = test.info();
  if (status !== expectedStatus) for (const { output } of processes) console.error(output.slice(-4000));
  const stopped = readers.map((reader) => reader.stop());
  for (const one of processes.toReversed()) await one.remove();
  await Promise.all([...stopped, postgres.remove()]);
});

async function start(command: 'serve' | 'worker'): Promise<Installation> {
  const one = new Installation(processes.at(0)?.dataFolder);
  processes.push(one);
  const environment = { DATABASE_URL: postgres.url, ...(command === 'serve' && { DELTAREAD_JOBS: 'off' }) };
  await (command === 'serve' ? one.start({ environment }) : one.startWorker(environment));
  return one;
}

async function startImport(request: APIRequestContext, app: Installation, name: string) {
  const api = apiOf({ request }, app);
  const { studyId } = await api(studiesApi.create, { name, deltaMed: 'off' });
  const { importId } = await api(importsApi.create, { studyId });
  const files: [string, Uint8Array][] = [['table.csv', readFileSync(EXAMPLE_TABLE)]];
  for (const [place, folder] of ['baseline', 'followup'].entries()) {
    const phantom = makePhantom({
      size: [24, 26, 12],
      spacingMm: [3, 2.5, 4],
      originMm: [-30, -45, place - 120],
    });
    const tags = { PatientID: name, StudyDate: `20240${place + 1}01` };
    for (const [file, bytes] of Object.entries(dicomFiles(phantom, { tags })))
      files.push([`${folder}/${file}`, bytes]);
  }
  for (const [path, bytes] of files) {
    const { url } = requestFor(importsApi.upload, { importId });
    await expect(await request.put(app.url + url, { params: { path }, data: Buffer.from(bytes) })).toBeOK();
  }
  const pair = { baseline: { path: 'baseline' }, followup: { path: 'followup' }, tables: ['table.csv'] };
  await api(importsApi.start, { importId, pair });
  const finished = () =>
    eventually
      .poll(() => api(importsApi.get, { importId }).catch(() => null))
      .toMatchObject({ state: 'done', registrationsPending: 0 });
  return { studyId, finished };
}

/** Stops whoever writes to the table in mid-statement, so that a kill finds them there whatever the machine's speed. */
async function holdWrites(table: string) {
  const holder = await postgres.connect();
  await holder.query(`BEGIN; LOCK "${table}" IN SHARE MODE`);
  const waiting = () =>
    postgres.query('SELECT FROM pg_locks WHERE NOT granted AND relation = $1::regclass', [`"${table}"`]);
  return {
    caught: (count: number) =>
      eventually.poll(async () => (await waiting()).length).toBeGreaterThanOrEqual(count),
    release: () => holder.end(),
  };
}

async function everyReaderSavesAgain() {
  for (const { acknowledged } of readers) {
    const before = acknowledged.length;
    await eventually.poll(() => acknowledged.length).toBeGreaterThan(before + 1);
  }
}

test('with an app process, a worker and Postgres each killed, every save is there once and the jobs finish', async ({
  playwright,
}) => {
  postgres = new OwnPostgres();
  await postgres.start();
  const [doomedApp, app, doomedWorker] = [await start('serve'), await start('serve'), await start('worker')];
  async function join(link: string, name: string) {
    const request = await playwright.request.newContext();
    const account = { name, email: emailOf(name), password: PASSWORD };
    await apiOf({ request }, app)(accountsApi.acceptInvitation, { token: link.split('#')[1], account });
    return request;
  }
  const administrator = await join(app.administratorLink || doomedApp.administratorLink, 'Administrator');
  const { studyId, finished } = await startImport(administrator, app, 'Reading');
  await finished();
  for (const name of READERS) {
    const { path } = await apiOf({ request: administrator }, app)(accountsApi.invite, {
      studyId,
      role: 'physician',
    });
    const request = await join(path, name);
    const api = apiOf({ request }, app);
    const [{ id: assignmentId }] = (await api(readingApi.worklist, { studyId })).assignments;
    const cookie = (await request.storageState()).cookies.map((one) => `${one.name}=${one.value}`).join('; ');
    readers.push(
      new TypingReader([doomedApp.url, app.url], cookie, await api(readingApi.assignment, { assignmentId })),
    );
  }
  await everyReaderSavesAgain();

  await test.step('the app dies while its saves are in the database, which commits them unheard', async () => {
    const saves = await holdWrites('Response');
    await saves.caught(READERS.length);
    await doomedApp.stop('SIGKILL');
    // Each is now on its way twice: from the dead process, and again through the other.
    await saves.caught(2 * READERS.length);
    await saves.release();
    await everyReaderSavesAgain();
  });

  const exams = await holdWrites('Exam');
  const arriving = await startImport(administrator, app, 'Arriving');
  await exams.caught(1);
  const [items, worker] = [await holdWrites('Item'), await start('worker')];
  await test.step('the worker dies halfway through storing a patient, and another takes the import up', async () => {
    await doomedWorker.stop('SIGKILL');
    await exams.release();
    await items.caught(1);
    await everyReaderSavesAgain();
  });

  await test.step('Postgres dies under that import and under a save of each reader', async () => {
    await (await holdWrites('Response')).caught(READERS.length);
    await postgres.kill();
    for (const { failures } of readers) await eventually.poll(() => failures).toContain('unavailable');
    await postgres.start();
    await everyReaderSavesAgain();
    await arriving.finished();
  });

  for (const reader of readers) {
    await reader.stop();
    await eventually.poll(() => reader.queue.status).toBe('saved');
    const revisions = Array.from({ length: reader.editsMade }, (_, at) => at + 1);
    expect(reader.acknowledged.map(({ revision }) => revision)).toEqual(revisions);
  }
  const acknowledged = readers.flatMap((reader) => reader.acknowledged);
  expect(await compareWithDatabase((sql) => postgres.query(sql), acknowledged)).toEqual({
    lost: 0,
    extra: 0,
  });
  // The import that was killed twice left what the undisturbed one did.
  const stored = (id: string) =>
    postgres.query(
      `SELECT (SELECT count(*) FROM "Item" WHERE "caseId" = c.id) AS items, c."registrationQuality",
         ARRAY(SELECT "manifestHash" FROM "Scan" WHERE "patientId" = p.id ORDER BY 1) AS scans
       FROM "Patient" p LEFT JOIN "Case" c ON c."patientId" = p.id WHERE p."studyId" = $1`,
      [id],
    );
  expect(await stored(studyId)).toMatchObject([{ items: '6', scans: { length: 2 } }]);
  expect(await stored(arriving.studyId)).toEqual(await stored(studyId));
  expect([app.isRunning, worker.isRunning]).toEqual([true, true]);
});
