import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import path from 'node:path';
import { promisify } from 'node:util';
import type { APIRequestContext, Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { accountsApi } from '@/lib/contracts/accounts';
import { readingApi } from '@/lib/contracts/reading';
import { studiesApi } from '@/lib/contracts/studies';
import { tokensApi } from '@/lib/contracts/tokens';
import { copyEmptyCluster } from '@/lib/testing/empty-cluster';
import { hasPython } from '@/lib/testing/recompute';
import { Installation } from './support/installation';
import { writePhantomPair } from './support/pairs';
import { emailOf, PASSWORD } from './support/people';
import { apiOf } from './support/studies';
import { expect, test } from './support/test';

const MARKER = 'MARKER';
const METRICS_TOKEN = `${MARKER}-for-metrics`;
const TABLE = `patient_id,kind,text,type
MRN-1,difference report,${MARKER} The nodule has grown.,
MRN-1,event,${MARKER} nodule,INCREASED
`;

let installation: Installation;
let token: string;
let admin: APIRequestContext;
const root = () => `${installation.url}/api/v1`;
const errorOf = async (reply: Response) => [reply.status, (await reply.json()).error.code];

/** Makes an account from an invitation, without a browser. */
async function accept(request: APIRequestContext, link: string, name: string) {
  const api = apiOf({ request } as Page, installation);
  const account = { name, email: emailOf(name), password: PASSWORD };
  await api(accountsApi.acceptInvitation, { token: link.split('#')[1], account });
  return api;
}

test.describe.configure({ mode: 'serial' });
test.beforeAll(async ({ playwright }) => {
  installation = new Installation();
  await copyEmptyCluster(installation.dataFolder);
  await installation.start({
    environment: { DELTAREAD_LOG: 'debug', DELTAREAD_METRICS_TOKEN: METRICS_TOKEN },
  });
  admin = await playwright.request.newContext();
  const api = await accept(admin, installation.administratorLink, `${MARKER} Administrator`);
  ({ token } = await api(tokensApi.create, { name: MARKER, access: 'write', studyId: null, days: 1 }));
});
test.afterAll(() => installation.remove());

test('the Python example runs a study from its import to its export', async ({ playwright }) => {
  test.skip(!hasPython());
  const script = 'docs/run_study.py';
  for (const [, excerpt] of readFileSync('docs/api.md', 'utf8').matchAll(/```python\n([^]*?)```/g))
    expect(readFileSync(script, 'utf8')).toContain(excerpt);
  const env = { ...process.env, DELTAREAD_URL: installation.url, DELTAREAD_TOKEN: token };
  const python = async (...words: string[]) =>
    (await promisify(execFile)(process.env.DELTAREAD_TEST_PYTHON!, [script, ...words], { env })).stdout;
  const [name, cohort, out] = [
    `${MARKER} study`,
    ...['cohort', 'out'].map((it) => path.join(installation.folder, it)),
  ];
  writePhantomPair(cohort, 1);
  writeFileSync(path.join(cohort, `${MARKER}.csv`), TABLE);

  const links = (await python('start', name, cohort)).match(/http\S+/g)!;
  expect(links).toHaveLength(2);
  for (const [at, link] of links.entries()) {
    const api = await accept(await playwright.request.newContext(), link, `${MARKER} Reader ${at}`);
    const [{ id: studyId }] = (await api(studiesApi.list, {})).studies;
    const assignmentId = (await api(readingApi.claim, { studyId })).nextAssignmentId!;
    const { items, protocol } = await api(readingApi.assignment, { assignmentId });
    for (const { id: itemId, content } of items) {
      const rubric = protocol.rubric.filter(({ about }) => about === content.kind);
      const ratings = Object.fromEntries(
        rubric.map(({ key, scale }) => [key, scale === 'likert' ? 4 + at : false]),
      );
      const pin = {
        tool: 'point',
        plane: 'axial',
        pointMm: [0, 0, -100] as [number, number, number],
      } as const;
      const lesion = {
        kind: 'lesion',
        id: 'a',
        number: 1,
        source: 'reader',
        baseline: pin,
        followup: null,
      } as const;
      const value =
        content.kind === 'report'
          ? { kind: 'report' as const, ratings, comment: MARKER }
          : {
              kind: 'events' as const,
              ratings,
              verdicts: { 0: { verdict: 'accepted' as const } },
              added: [],
              evidence: { 0: [lesion] },
            };
      await api(readingApi.save, {
        assignmentId,
        itemId,
        editId: `${assignmentId}-${content.kind}`,
        baseRevision: 0,
        value,
      });
    }
    await api(readingApi.submit, { assignmentId });
  }

  const printed = await python('collect', name, out);
  expect(printed).toContain('2 of 2 reads are submitted.');
  expect(printed).toMatch(/\t4\.50?\b/);
  expect(readFileSync(path.join(out, 'responses.csv'), 'utf8')).toContain(`${MARKER} Reader 1`);
  const measurements = readFileSync(path.join(out, 'measurements.zip'));
  expect(Object.keys(unzipSync(measurements))).toHaveLength(3);
  await installation.run('export', path.join(out, 'sr.zip'), '--sr', '--study', name);
  expect(readFileSync(path.join(out, 'sr.zip')).equals(measurements)).toBe(true);
});

test('every mistake gets the one shape of error', async () => {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const post = (body: string) => fetch(`${root()}/studies`, { method: 'POST', headers, body });
  expect(await errorOf(await fetch(`${root()}/${MARKER}?name=${MARKER}`))).toEqual([404, 'notFound']);
  expect(await errorOf(await fetch(root(), { method: 'POST' }))).toEqual([404, 'notFound']);
  expect(await errorOf(await fetch(`${root()}/studies/${MARKER}`, { headers }))).toEqual([404, 'notFound']);
  expect(await errorOf(await fetch(`${root()}/studies/${MARKER}%`))).toEqual([400, 'invalid']);
  expect(await errorOf(await post(`{"name": ${MARKER}`))).toEqual([400, 'invalid']);
  expect(await errorOf(await post(JSON.stringify({ name: MARKER.repeat(1e6) })))).toEqual([413, 'tooLarge']);
  const wrongMethod = await fetch(`${root()}/studies`, { method: 'DELETE' });
  expect(await errorOf(wrongMethod)).toEqual([405, 'methodNotAllowed']);
  expect(wrongMethod.headers.get('allow')).toBe('GET, POST');
  const stranger = await fetch(`${root()}/studies`, { headers: { authorization: `Bearer ${MARKER}` } });
  expect(await errorOf(stranger)).toEqual([401, 'signedOut']);
});

test("another site's page can neither read nor change with a visitor's session", async () => {
  const from = async (site: string, method: string) =>
    (
      await admin.fetch(`${root()}/${method === 'GET' ? 'audit.csv' : 'invitations'}`, {
        method,
        headers: { 'sec-fetch-site': site },
      })
    ).status();
  for (const method of ['GET', 'POST'])
    expect([
      await from('cross-site', method),
      await from('same-site', method),
      await from('same-origin', method),
    ]).toEqual([403, 403, 200]);
});

test('a page runs only its own scripts, and shows the API', async ({ newPage, browser }) => {
  const page = await newPage();
  await page.context().addCookies((await admin.storageState()).cookies);
  const reply = await page.goto(`${installation.url}/api-reference`);
  await page.getByLabel('Search').fill('create study');
  await page.getByText('Create a study').click();
  await expect(page.getByText('name: string')).toBeVisible();
  const policy = reply!.headers()['content-security-policy'];
  expect(/script-src [^;]+/.exec(policy)![0]).toMatch(
    /^script-src 'self' 'wasm-unsafe-eval' 'nonce-\S{20,}'$/,
  );

  // Outside the fixture, which would fail the test for this.
  const other = await browser.newPage();
  expect((await other.goto(installation.url))!.headers()['content-security-policy']).not.toBe(policy);
  const refused = other.evaluate(() => {
    document.body.insertAdjacentHTML('beforeend', '<img src="data:," onerror="document.title = 1">');
    return new Promise((resolve) =>
      document.addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective)),
    );
  });
  expect(await refused).toBe('script-src-attr');
  await other.close();
});

test('metrics need their token, and the log has every request and none of its content', async () => {
  const { studyId } = await apiOf({ request: admin } as Page, installation)(studiesApi.create, {
    name: MARKER,
    deltaMed: 'off',
  });
  const headers = { authorization: `Bearer ${token}`, 'content-length': 1000 };
  const upload = httpRequest(`${root()}/studies/${studyId}/metrics?fileName=${MARKER}`, {
    method: 'POST',
    headers: { ...headers, expect: '100-continue' },
  });
  await once(
    upload.on('error', () => {}),
    'continue',
  );
  upload.write(MARKER, () => upload.destroy());
  await expect
    .poll(() => installation.output)
    .toContain('"route":"/api/v1/studies/{studyId}/metrics","status":499');

  expect(await errorOf(await fetch(`${root()}/metrics`))).toEqual([401, 'signedOut']);
  const reply = await fetch(`${root()}/metrics`, { headers: { authorization: `Bearer ${METRICS_TOKEN}` } });
  const metrics = await reply.text();
  expect(metrics).toContain(
    'deltaread_http_requests_total{method="POST",route="/api/v1/studies",status="413"} 1',
  );
  expect(metrics).toContain(`deltaread_saves_total{outcome="answered"} ${hasPython() ? 4 : 0}`);
  expect(metrics).toContain('deltaread_database_up 1');
  expect(metrics).toContain('deltaread_jobs{queue="import",state="waiting"} 0');
  expect((await fetch(`${root()}/health/live`)).status).toBe(200);

  await installation.stop();
  const lines = installation.output.split('\n').filter((line) => line.startsWith('{'));
  expect(lines.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({
      requestId: reply.headers.get('x-request-id'),
      route: '/api/v1/metrics',
      status: 200,
      durationMs: expect.any(Number),
    }),
  );
  for (const secret of [MARKER, MARKER.toLowerCase(), 'MRN-1', token, PASSWORD])
    expect(installation.output + metrics).not.toContain(secret);
});
