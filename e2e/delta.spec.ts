import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { setupApi } from '@/lib/contracts/setup';
import { setupFrom } from '@/lib/domain/study/templates';
import { StandInModel } from '@/lib/testing/stand-in-model';
import { join } from './support/people';
import { openStep, rateStep, submit, whenSaved } from './support/reads';
import { enrol } from './support/studies';
import { expect, test } from './support/test';

const STUDY = 'Follow-up';
const KEY = 'sk-a-key-for-tests';
const BASELINE =
  'The trachea is patent. A 6 mm solid nodule lies in the right upper lobe. No pleural effusion. A 9 mm tracheocele. Small hiatal hernia.';
const FOLLOWUP =
  'The trachea is patent. The right upper lobe nodule measures 11 mm. Small left pleural effusion. A 15 mm tracheocele.';
const PREDICTED = 'The right upper lobe nodule has decreased. New ascites. New left pleural effusion.';

const press = (within: Pick<Page, 'getByRole'>, name: string) =>
  within.getByRole('button', { name, exact: true }).click();
const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

test('from two reports a case to a cross-checked reference that a physician has edited', async ({
  installation,
  newPage,
}) => {
  const standIn = await StandInModel.start(() => ({ json: { organ: 'liver' } }));
  await installation.start();
  const folder = path.join(installation.folder, 'cohort');
  mkdirSync(folder);
  const rows = (row: object) => ['a', 'b'].map((id) => JSON.stringify({ patient_id: id, ...row })).join('\n');
  writeFileSync(
    path.join(folder, 'reports.jsonl'),
    rows({ baseline_report: BASELINE, followup_report: FOLLOWUP }),
  );
  writeFileSync(
    path.join(folder, 'model.jsonl'),
    rows({ model: 'Model Seven', difference_report: PREDICTED }),
  );
  const { studyId } = await installation.json('import', folder, '--study', STUDY, '--text-only');
  const home = `${installation.url}/studies/${studyId}`;

  const admin = await join(await newPage(), installation.administratorLink, 'Administrator One');
  await admin.goto(`${installation.url}/models`);
  await press(admin, 'Add an endpoint');
  const typed = {
    Name: 'Ward server',
    Address: standIn.settings.url,
    Model: 'small-model',
    Key: KEY,
    'Calls at once': '1',
  };
  for (const [label, text] of Object.entries(typed))
    await admin.getByLabel(label, { exact: true }).fill(text);
  await press(admin, 'Save endpoint');
  await press(admin, 'Test');
  await expect(admin.getByRole('status')).toContainText('It gave a valid reply');

  const { page: pi, api } = await enrol(await newPage(), installation, STUDY, 'pi', 'PI One');
  await pi.goto(`${home}/benchmarks/delta`);
  const reports = region(pi, '1. Difference reports');
  const sentence = { sources: ['A5'], text: 'The hiatal hernia has resolved.' };
  standIn.script.push({ json: { findings: [sentence], impression: [sentence] } });
  standIn.answer = () => ({ text: '{"findings": [', isCutOff: true });
  await reports.getByLabel('Engine').selectOption('Ward server (small-model)');
  await press(reports, 'Write');
  await expect(reports).toContainText('Ended with failures');
  await press(reports, '1 failed');
  await expect(pi.getByRole('dialog')).toContainText('was cut off');
  await pi.keyboard.press('Escape');
  const difference = region(pi, 'Difference report');
  await difference.getByRole('button', { name: sentence.text }).first().click();
  await expect(difference).toContainText('cited only one report');
  await standIn.close();
  expect(installation.output).not.toContain(KEY);
  await press(reports, 'Discard 1 draft report');
  await press(pi.getByRole('dialog'), 'Discard');
  await expect(difference).toContainText('There is none.');

  await pi.goto(`${home}/benchmarks/lexicon`);
  await pi.getByLabel('Sentence', { exact: true }).fill('New tracheocele.');
  await expect(pi.getByRole('list', { name: 'Terms' })).toContainText('tracheocele not in the lexicon');
  await press(pi, 'New finding');
  await pi.getByLabel('Name', { exact: true }).fill('Tracheocele');
  await pi.getByLabel('A kind of').fill('pouch');
  await press(pi, 'Apply');
  await expect(pi.getByRole('dialog')).toContainText('"pouch" is not under findings');
  await pi.getByLabel('A kind of').fill('cyst');
  await press(pi, 'Apply');
  await expect(pi.getByRole('list', { name: 'Terms' })).toContainText('tracheocele finding');
  await pi.reload();
  await press(pi, 'Save as version 1');
  await expect(region(pi, 'Versions')).toContainText('Added the finding “tracheocele”');

  await pi.goto(`${home}/benchmarks/delta`);
  await press(reports, 'Write');
  await expect(difference).toContainText(
    'hiatal hernia is described in the baseline report and not mentioned',
  );
  await press(region(pi, '2. Change events'), 'Extract');
  await region(pi, 'Events')
    .getByRole('button', { name: /tracheocele/ })
    .click();
  await expect(difference.locator('mark')).toHaveText('Tracheocele has increased from 9 mm to 15 mm.');
  await expect(region(pi, 'Baseline report').locator('mark')).toHaveText('A 9 mm tracheocele.');
  await press(region(pi, 'Cross-check'), 'Cross-check');
  await expect(region(pi, 'The two readings')).toContainText('They disagree on the change.');

  const { page } = await enrol(await newPage(), installation, STUDY, 'physician', 'Reader One');
  const { protocol, design } = setupFrom('deltaValidation', 1, 0);
  const setup = {
    protocol: { ...protocol, crossCheck: 'on' as const },
    design: { ...design, sampleSize: null, readersPerCase: 1, planted: 0, repeats: 0 },
  };
  await api(setupApi.freeze, { studyId, setup, follows: 1, note: '' });
  await page.goto(home);
  await page.getByRole('link', { name: /^Start reading/ }).click();
  await press(page, 'Edit the report');
  const findings = page.getByLabel('Edited findings');
  await findings.fill((await findings.inputValue()).replace('11 mm', '12 mm'));
  await rateStep(page, 4);
  await whenSaved(page);
  await page.reload();
  await expect(region(page, 'Difference report').locator('del, ins')).toHaveText(['11', '12']);
  await openStep(page, 'Events');
  const step = page.getByRole('tabpanel');
  await expect(step.getByRole('listitem', { name: /^Event/ }).last()).toContainText('effusion');
  await expect(step).toContainText('An automatic reading says decreased.');
  await expect(step.getByRole('list', { name: 'Not in the list' })).toContainText('ascites');
  await rateStep(page, 4);
  for (const accept of await step.getByRole('button', { name: 'Accept' }).all()) await accept.click();
  await submit(page);

  await pi.goto(`${home}/releases`);
  await press(pi, 'Freeze a release');
  const link = await pi.getByRole('link', { name: 'Export', exact: true }).first().getAttribute('href');
  const zip = unzipSync(await (await pi.request.get(installation.url + link)).body());
  expect(Buffer.from(zip['ct-deltabench/reports.jsonl']).toString()).toContain('from 6 mm to 12 mm');
});
