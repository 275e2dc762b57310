import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { join, openTab } from './support/people';
import { openStep, rateStep, submit } from './support/reads';
import { expect, test } from './support/test';

const PATIENTS = Array.from({ length: 12 }, (_, at) => `valid_${at + 1}`);
const REFERENCE = 'A left pleural effusion is new. The nodule in the right upper lobe has grown.';
const lines = (rows: object[]) => rows.map((row) => JSON.stringify(row)).join('\n');
const file = (name: string, text: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

async function upload(page: Page, name: string, rows: object[]) {
  await page.getByLabel('Predictions file').setInputFiles(file(name, lines(rows)));
  await page.getByRole('button', { name: 'Upload and score' }).click();
}

test("from two models' predictions to a comparison, their events, and a blinded rating", async ({
  installation,
  newPage,
}) => {
  await installation.start();
  const table = path.join(installation.folder, 'reference.jsonl');
  const pair = (id: string) => ({
    patient_id: id,
    VolumeName_A: `${id}_a_1.nii.gz`,
    VolumeName_B: `${id}_b_1.nii.gz`,
  });
  writeFileSync(
    table,
    lines(PATIENTS.map((id) => ({ ...pair(id), Findings_EN: REFERENCE, Impressions_EN: 'Progression.' }))),
  );
  await installation.run('import', '--table', table, '--text-only', '--study', 'Board');
  const pi = await join(await newPage(), await installation.invitation('Board', 'pi'), 'Study Lead');
  const row = (name: string) => pi.getByRole('region', { name: 'Runs' }).getByRole('row', { name });

  await test.step('an administrator adds a checkpoint from a folder', async () => {
    const page = await join(await newPage(), installation.administratorLink, 'Site Administrator');
    await page.goto(`${installation.url}/encoders`);
    const form = page.getByRole('form', { name: 'BLEURT' });
    await form.getByLabel('Repository or folder').fill(installation.folder);
    await form.getByRole('button', { name: 'Fetch and use' }).click();
    await expect(form.getByRole('alert')).toContainText("an encoder's folder holds tokenizer.json");
    await form.getByLabel('Repository or folder').fill(path.resolve('lib/server/encoders/fixture'));
    await form.getByRole('button', { name: 'Fetch and use' }).click();
    await expect(form.getByRole('button', { name: 'Stop using' })).toBeVisible();
  });

  await test.step('the PI releases the reference and uploads two runs', async () => {
    await openTab(pi, 'Leaderboard');
    await pi.getByRole('link', { name: 'Make a release' }).click();
    await pi.getByLabel('Also include items that are not reviewed').check();
    await pi.getByRole('button', { name: 'Freeze a release' }).click();
    await expect(pi.getByRole('link', { name: 'Export', exact: true })).toBeVisible();
    await openTab(pi, 'Leaderboard');
    await pi.getByRole('button', { name: 'Upload predictions' }).click();
    await upload(pi, 'other.jsonl', [{ patient_id: 'train_1', text: REFERENCE }]);
    await expect(pi.getByRole('dialog').getByRole('alert')).toContainText(
      'none of its ids, such as "train_1"',
    );
    await upload(
      pi,
      'careful.jsonl',
      PATIENTS.map((id) => ({ ...pair(id), text: REFERENCE })),
    );
    await expect(row('careful')).toContainText('1.000');

    await pi.getByRole('button', { name: 'Upload predictions' }).click();
    const text = 'A right pleural effusion is new. The nodule in the right upper lobe has decreased in size.';
    await upload(
      pi,
      'hasty.jsonl',
      [...PATIENTS.slice(2), 'valid_99'].map((id) => ({ patient_id: id, text })),
    );
    // Of 24 events, 10 are matched, and 10 invented.
    await expect(row('hasty')).toContainText(/2 missing.*1 unknown.*0\.455/);
    await expect(pi.getByRole('button', { name: 'BLEURT' })).toBeVisible();
  });

  await test.step('compares them, and exports the table', async () => {
    for (const name of ['hasty', 'careful']) await pi.getByLabel(`Compare ${name}`).check();
    const compared = pi.getByRole('region', { name: 'Paired comparison' });
    await expect(compared.getByRole('row', { name: 'Change-F1' })).toContainText(
      /−0\.545.*careful is better/,
    );
    await expect(compared.getByRole('row', { name: 'Missing Rate' })).toContainText('careful is better');
    await expectAccessible(pi, 'the leaderboard');
    const [download] = await Promise.all([
      pi.waitForEvent('download'),
      pi.getByRole('link', { name: 'Export the table' }).click(),
    ]);
    expect(readFileSync(await download.path(), 'utf8')).toContain(`,changeF1,${20 / 44},`);
  });

  await test.step('drills down, and sends a sample to be rated', async () => {
    await pi.getByRole('link', { name: 'hasty' }).click();
    await pi.getByText('1 id not in the release').click();
    await expect(pi.getByText('valid_99')).toBeVisible();
    await expect(pi.getByRole('article').first()).toContainText('No prediction');
    await expectAccessible(pi, 'a run');
    await pi.getByLabel('Order').selectOption('Best first');
    await expect(pi.getByRole('article').first().locator('[data-outcome]')).toHaveText([
      /Wrong type.*Increased.*nodule.*Decreased/,
      /Missed.*left pleural effusion/,
      /Invented.*right pleural effusion/,
    ]);
    await pi.getByRole('button', { name: 'Send to blinded rating' }).click();
    await pi.getByLabel('Size of the sample').fill('1');
    await pi.getByRole('button', { name: 'Send', exact: true }).click();
    await expect(pi.getByText('Sent: 1 case.')).toBeVisible();
    await pi.getByRole('dialog').getByRole('link', { name: 'Protocol' }).click();
    await pi.getByRole('button', { name: /^Blinded comparison/ }).click();
    await pi.getByRole('button', { name: 'Freeze…' }).click();
    await pi.getByRole('button', { name: 'Freeze and assign' }).click();
    await expect(pi.getByRole('link', { name: 'See the schedule' })).toBeVisible();
  });

  await test.step('a physician rates it without its name, and the rating meets its scores', async () => {
    const page = await join(
      await newPage(),
      await installation.invitation('Board', 'physician'),
      'Reader One',
    );
    await expect(page.getByRole('link', { name: 'Leaderboard' })).toHaveCount(0);
    await page.getByRole('link', { name: /^Start reading/ }).click();
    await expect(page.getByRole('tab', { name: 'Report B' })).toBeVisible();
    await expect(page.getByRole('main')).not.toContainText('hasty');
    for (const step of ['Report A', 'Report B']) {
      await openStep(page, step);
      await rateStep(page, 2);
    }
    await submit(page);
    await openTab(pi, 'Leaderboard');
    await pi
      .getByLabel('Table of scores')
      .setInputFiles(file('green.csv', 'patient,model,GREEN\nvalid_3,hasty,0.4'));
    await expect(pi.getByText('GREEN: 1 score.')).toBeVisible();
    await pi.getByRole('link', { name: 'Correlation with physicians’ ratings' }).click();
    await expect(pi.getByRole('row', { name: 'GREEN' })).toBeVisible();
    await expect(pi.getByRole('row', { name: 'Change-F1' }).getByRole('cell').last()).toHaveText('1');
  });
});
