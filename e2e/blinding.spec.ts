import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { frameUrl } from '@/lib/contracts/dicomweb';
import { peopleApi } from '@/lib/contracts/people';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import { setupApi } from '@/lib/contracts/setup';
import type { Design } from '@/lib/domain/study/design';
import type { ResponseValue } from '@/lib/domain/study/response';
import { setupFrom, type Setup } from '@/lib/domain/study/templates';
import { writePhantomPair } from './support/pairs';
import { whenShown } from './support/panes';
import { openTab } from './support/people';
import { openStep, rateStep, submit } from './support/reads';
import { enrol, sharedInstallation } from './support/studies';
import { expect, test } from './support/test';
import { leaks, recordTraffic, type Received } from './support/traffic';

const tag = '@blinding';
const SEED = 735_192_846;
const [MODEL, REFERENCE, PEER, GOLD] = ['Zircon-Model', 'Quartz reference', 'Jasper remark', 'Garnet answer'];
const PEER_NAME = 'Reader Jasper';
const installation = sharedInstallation(async () => {});
type Member = Awaited<ReturnType<typeof enrol>>;

/** Each case has its own report, a model's, and a question with a reference answer. */
async function importCases(study: string, count: number) {
  const caseIds: string[] = [];
  let studyId = '';
  for (let n = 1; n <= count; n++) {
    const table = path.join(installation().folder, `table-${n}.csv`);
    writeFileSync(
      table,
      `kind,text,answer,model
difference report,The right upper lobe nodule has grown from 8 mm to 1${n} mm.,,
difference report,No change in chest ${n}.,,${MODEL}
spatialvqa,On which side is the nodule?,${REFERENCE} ${n},`,
    );
    const pair = writePhantomPair(installation().folder, n);
    const imported = await installation().json('import', ...pair, '--study', study, '--table', table);
    studyId = imported.studyId;
    caseIds.push(imported.cases[0].id);
  }
  return { studyId, caseIds };
}

function setupWith(change: Partial<Design>): Setup {
  const { protocol, design } = setupFrom('modelComparison', SEED, 0);
  const rubric = protocol.rubric.filter(({ key }) => key === 'reportCorrectness');
  return {
    protocol: { ...protocol, rubric, kinds: ['report', 'spatialvqa'] },
    design: { ...design, readersPerCase: null, ...change },
  };
}

async function answerThroughApi({ api }: Member, assignmentId: string, words: string) {
  for (const { id: itemId, content } of (await api(readingApi.assignment, { assignmentId })).items) {
    const value: ResponseValue =
      content.kind === 'report'
        ? { kind: 'report', ratings: { reportCorrectness: 1 }, comment: words }
        : { kind: 'spatialvqa', answer: words };
    await api(readingApi.save, { assignmentId, itemId, editId: itemId, baseRevision: 0, value });
  }
}

async function peerWhoHasRead(page: Page, study: string, studyId: string) {
  const peer = await enrol(page, installation(), study, 'physician', `${PEER_NAME} ${study}`);
  const assignmentId = (await peer.api(readingApi.worklist, { studyId })).nextAssignmentId!;
  await answerThroughApi(peer, assignmentId, PEER);
  await peer.api(readingApi.submit, { assignmentId });
  return { ...peer, read: await peer.api(readingApi.assignment, { assignmentId }) };
}

async function readInBrowser(page: Page, studyId: string, count: number) {
  await page.goto(`${installation().url}/studies/${studyId}/worklist`);
  await page.getByRole('link', { name: 'Start reading' }).click();
  for (let n = 1; n <= count; n++) {
    await expect(page.getByRole('heading', { name: `Case ${n}`, exact: true })).toBeVisible();
    await whenShown(page);
    for (const step of ['Report A', 'Report B']) {
      await openStep(page, step);
      await rateStep(page, 4);
    }
    await openStep(page, 'Questions');
    await page.getByRole('textbox', { name: 'Answer' }).fill('Right');
    await submit(page);
  }
  await expect(page.getByText('You have read every case.')).toBeVisible();
}

/** The first reply for each read. */
function readsIn(received: Received[]): Assignment[] {
  const replies = received.filter(
    ({ path, body }) => /\/v1\/assignments\/[^/]+$/.test(path) && body.includes('"items"'),
  );
  return replies
    .filter((one, place) => replies.findIndex(({ path }) => path === one.path) === place)
    .map(({ body }) => JSON.parse(body));
}

test(
  'a reader receives no peer’s answer, model name or reference answer, and reaches no other scan',
  { tag },
  async ({ newPage }) => {
    const { studyId, caseIds } = await importCases('Peers', 1);
    const pi = await enrol(await newPage(), installation(), 'Peers', 'pi', 'PI Peers');
    await pi.api(setupApi.freeze, { studyId, setup: setupWith({}), follows: 1 });
    const peer = await peerWhoHasRead(await newPage(), 'Peers', studyId);
    const { page } = await enrol(await newPage(), installation(), 'Peers', 'physician', 'Reader Peers');
    const received = await recordTraffic(page);
    await readInBrowser(page, studyId, 1);
    for (const piPage of ['results', `cases/${caseIds[0]}`, 'schedule']) {
      await page.goto(`${installation().url}/studies/${studyId}/${piPage}`);
      await expect(page.getByText('Only a PI of this study can do this.').first()).toBeVisible();
    }

    const secrets = [PEER, PEER_NAME, peer.id, peer.read.id, MODEL, REFERENCE, 'MRN-1', String(SEED)];
    expect(leaks(received, secrets)).toEqual([]);
    // The search is not blind itself: it finds what the reader was meant to get, the images included.
    expect(leaks(received, ['No change in chest 1.', /\/frames\/1\n/])).toHaveLength(2);

    const statusOf = async (address: string) =>
      (await page.request.get(installation().url + address)).status();
    expect([
      await statusOf(frameUrl(readsIn(received)[0].scans.baseline!, 0)),
      await statusOf(frameUrl(peer.read.scans.baseline!, 0)),
      await statusOf(`/api/v1/studies/${studyId}/cases/${caseIds[0]}/images`),
    ]).toEqual([200, 404, 404]);
  },
);

test(
  'nothing that a reader receives tells a gold, planted or repeated case from the others',
  { tag },
  async ({ newPage }) => {
    const { studyId, caseIds } = await importCases('Checks', 3);
    const pi = await enrol(await newPage(), installation(), 'Checks', 'pi', 'PI Checks');
    const setup = setupWith({ planted: 1, plantKinds: ['side'], repeats: 1, washoutDays: 0 });
    await pi.api(setupApi.saveDraft, { studyId, draft: setup });
    const { assignmentId } = await pi.api(setupApi.preview, { studyId, caseNumber: 1 });
    await answerThroughApi(pi, assignmentId, GOLD);
    await pi.api(setupApi.setGold, { assignmentId, purpose: 'gold', explanation: GOLD });
    await pi.api(setupApi.freeze, { studyId, setup, follows: 1 });
    const { page } = await enrol(await newPage(), installation(), 'Checks', 'physician', 'Reader Checks');
    const received = await recordTraffic(page);
    await readInBrowser(page, studyId, 4);

    const { reads: truth } = await pi.api(setupApi.schedule, { studyId });
    expect(truth.map(({ purpose }) => purpose).sort()).toEqual(['gold', 'main', 'planted', 'repeat']);
    const { before, after } = truth.find(({ planted }) => planted)!.planted!;
    expect(leaks(received, [GOLD, before, String(SEED), ...caseIds])).toEqual([]);
    expect(leaks(received, [after])).toHaveLength(1);
    // The program's own files hold these words, and are the same for everyone.
    const data = received.filter(({ path }) => path.startsWith('/api/') || /^\/(read|studies)\//.test(path));
    expect(leaks(data, [/\b(gold|planted|repeat(OfId)?|purpose|washout)\b/i])).toEqual([]);

    const reads = readsIn(received);
    const shapeOf = (value: unknown): unknown =>
      value && typeof value === 'object'
        ? Object.entries(value).map(([key, part]) => [
            key,
            /AssignmentId$|^registration$/.test(key) || shapeOf(part),
          ])
        : typeof value === 'string' || typeof value === 'number' || value;
    expect(reads.map(shapeOf)).toEqual(Array(4).fill(shapeOf(reads[0])));
    expect(reads.map(({ label, mode }) => `${label} ${mode}`)).toEqual(
      [1, 2, 3, 4].map((n) => `Case ${n} read`),
    );
    const handles = reads.flatMap(({ items, scans }) => [
      ...items.map(({ id }) => id),
      scans.baseline!.framesUrl,
      scans.followup!.framesUrl,
    ]);
    expect(new Set(handles).size).toBe(4 * 5);
  },
);

test('a PI who also reads receives none of it until their reads are locked', { tag }, async ({ newPage }) => {
  const { studyId, caseIds } = await importCases('Both', 1);
  const { page, api, id: userId } = await enrol(await newPage(), installation(), 'Both', 'pi', 'PI Both');
  await api(peopleApi.setRoles, { studyId, userId, roles: ['pi', 'physician'] });
  await api(setupApi.freeze, { studyId, setup: setupWith({}), follows: 1 });
  await peerWhoHasRead(await newPage(), 'Both', studyId);
  const received = await recordTraffic(page);

  const home = `${installation().url}/studies/${studyId}`;
  await page.goto(home);
  const tabs = page.getByRole('navigation', { name: 'Study' }).getByRole('link');
  await expect(tabs.first()).toBeVisible();
  for (const tab of await tabs.allInnerTexts()) {
    await openTab(page, tab);
    await expect(tabs.filter({ hasText: tab })).toHaveAttribute('aria-current');
    await expect(page.getByText('Loading…')).toHaveCount(0);
  }
  await page.goto(`${home}/cases/${caseIds[0]}`);
  await expect(page.getByText(/also a reader/).first()).toBeVisible();
  await readInBrowser(page, studyId, 1);
  const secrets = [PEER, MODEL, REFERENCE];
  expect(leaks(received, [...secrets, 'MRN-1'])).toEqual([]);

  await page.goto(`${home}/cases/${caseIds[0]}`);
  await expect.poll(() => leaks(received, secrets)).toHaveLength(secrets.length);
  await page.goto(`${installation().url}/read/${readsIn(received)[0].id}`);
  await expect(page.getByText('This read is locked and cannot be reopened.')).toBeVisible();
});
