import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { accountsApi } from '@/lib/contracts/accounts';
import { masksApi } from '@/lib/contracts/masks';
import { modelEndpointsApi } from '@/lib/contracts/model-endpoints';
import { readingApi } from '@/lib/contracts/reading';
import { releasesApi } from '@/lib/contracts/releases';
import { studiesApi } from '@/lib/contracts/studies';
import { TUMOR_TASK } from '@/lib/contracts/tumorvqa';
import { StandInModel } from '@/lib/testing/stand-in-model';
import { measuringAgent, twoOrgans } from '@/lib/testing/test-agents';
import { runTextJob } from '@/lib/testing/test-text-jobs';
import { writeDicom, writeFiles } from '@/lib/testing/write-dicom';
import { atlasFiles } from '@/lib/testing/write-masks';
import { expectAccessible } from './support/accessibility';
import { pictureOf } from './support/panes';
import { PASSWORD } from './support/people';
import { apiOf, enrol } from './support/studies';
import { expect, test } from './support/test';

test('an agent answers with tools, its trace is followed on the scan, and an outside one gets in by MCP', async ({
  installation,
  newPage,
}) => {
  const { volume, masks } = twoOrgans();
  const [scans, masksFolder] = ['scans', 'masks'].map((name) => path.join(installation.folder, name));
  writeDicom(path.join(scans, 'ct'), volume, { tags: { PatientID: 'MRN-1', StudyDate: '20240101' } });
  writeFiles(path.join(masksFolder, 'MRN-1'), atlasFiles(masks));
  await installation.start({ environment: { DELTAREAD_IMPORT_ROOTS: installation.folder } });
  await installation.run('import', scans, '--singles', '--study', 'Agents');
  const { page, api } = await enrol(await newPage(), installation, 'Agents', 'pi', 'PI One');
  const [{ id: studyId }] = (await api(studiesApi.list, {})).studies;
  const standIn = await StandInModel.start(measuringAgent);

  try {
    const administrator = apiOf(await newPage(), installation);
    const account = { name: 'Site Administrator', email: 'administrator@example.org', password: PASSWORD };
    await administrator(accountsApi.acceptInvitation, {
      token: installation.administratorLink.split('#')[1],
      account,
    });
    await administrator(modelEndpointsApi.add, { ...standIn.settings, name: 'Stand-in' });
    await api(masksApi.startImport, { studyId, kind: 'reference', source: { folder: masksFolder } });
    await expect.poll(async () => (await api(masksApi.list, { studyId })).import?.hasEnded).toBe(true);
    const selection = { levels: ['measurement', 'medical reasoning'] };
    await runTextJob({ call: api }, { studyId, task: TUMOR_TASK, endpointId: null, options: { selection } });
    await api(releasesApi.create, { studyId, name: 'Phantom', withUnreviewed: true });
    await expect
      .poll(async () => (await api(releasesApi.list, { studyId })).releases[0].state)
      .toBe('frozen');

    await page.goto(`${installation.url}/studies/${studyId}/leaderboard`);
    await page.getByLabel('Questions').selectOption('Free text');
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await expect(page.getByRole('row', { name: 'reference masks' })).toContainText(/\d\.\d{3} to/);
  } finally {
    await standIn.close();
  }

  await test.step('the official client calls a tool, until its token is revoked', async () => {
    await page.getByLabel('Agent’s name').fill('Outside');
    await page.getByRole('button', { name: 'Make a token' }).click();
    const [address, token] = [
      await page.getByLabel('MCP address').inputValue(),
      await page.getByLabel('Bearer token').inputValue(),
    ];
    const client = new Client({ name: 'test', version: '1' });
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL(address), { requestInit }));
    const { questions } = (await client.callTool({ name: 'list_questions' })).structuredContent as {
      questions: { image_id: string }[];
    };
    const given = { image_id: questions[0].image_id, target: 'liver', measurement_type: 'volume_cm3' };
    expect((await client.callTool({ name: 'measure', arguments: given })).structuredContent).toMatchObject({
      value: 32,
    });
    await page.getByRole('button', { name: 'Revoke' }).click();
    await expect(page.getByLabel('Bearer token')).toHaveCount(0);
    await expect(client.listTools()).rejects.toThrow(/valid agent’s token/);
    await client.close();
  });

  await test.step('a trace shows its loop and its skipped look-up, on the slice that was measured', async () => {
    await page.getByRole('link', { name: 'reference masks' }).click();
    await page.getByRole('button', { name: 'Skipped a look-up: show which' }).click();
    await page
      .getByRole('dialog')
      .getByRole('link', { name: /splenomegaly/i })
      .click();
    await expect(page.getByText('It skipped the knowledge look-up')).toBeVisible();
    await expect(page.getByRole('list', { name: 'The agent’s calls' }).getByRole('listitem')).toHaveText([
      /measure.*spleen.*4\.8/,
      /Loop: repeats 1/,
    ]);
    await expect(
      page.getByRole('list', { name: 'The reference’s calls' }).getByRole('listitem').first(),
    ).toContainText(/lookup_medical_knowledge.*Not made/);
    // Only the spleen is this bright, and the scan's middle slice does not cut it.
    await expect
      .poll(async () => (await pictureOf(page, 'followup')).greys.some((grey) => grey > 200))
      .toBe(true);
    await page.getByRole('button', { name: 'Next call' }).click();
    await expect(page.locator('[aria-current=step]')).toContainText('Loop');
    await expectAccessible(page, 'a trace');
  });

  await test.step('a physician judges a sampled answer blind, by key', async () => {
    await page.getByRole('link', { name: 'reference masks' }).click();
    await page.getByRole('button', { name: 'Send to blinded rating' }).click();
    await page.getByLabel('Size of the sample').fill('2');
    await page.getByRole('button', { name: 'Send', exact: true }).click();
    await expect(page.getByText('Sent: 2 questions.')).toBeVisible();
    const { page: reader, api: own } = await enrol(
      await newPage(),
      installation,
      'Agents',
      'physician',
      'Reader One',
    );
    const [{ id: assignmentId }] = (await own(readingApi.worklist, { studyId })).assignments;
    await own(readingApi.skip, { assignmentId, reason: 'expertise', note: '' });
    await reader.goto(`${installation.url}/studies/${studyId}/worklist`);
    await reader.getByRole('link', { name: 'Judge 2 answers' }).click();
    await expect(reader.getByRole('button', { name: 'Correct' })).toBeVisible();
    await expect(reader.getByRole('main')).not.toContainText('stand-in');
    await expectAccessible(reader, 'the judging page');
    await reader.keyboard.press('1');
    await expect(reader.getByRole('heading', { name: '1 of 2 judged' })).toBeVisible();
  });
});
