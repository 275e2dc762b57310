import type { Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { importPhantomPair } from './support/pairs';
import { openTab } from './support/people';
import { openStep, rateStep, startReading, submit, whenSaved } from './support/reads';
import { enrol } from './support/studies';
import { expect, test } from './support/test';

const STUDY = 'Validation';
const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).click();

async function rateReport(page: Page, rating: number) {
  await openStep(page, 'Report');
  await rateStep(page, rating);
  await whenSaved(page);
}

test('a PI sets a study up and freezes it, and a reader follows its protocol', async ({
  installation,
  newPage,
}) => {
  await installation.start();
  const { studyId } = await importPhantomPair(installation, STUDY, 1);
  for (const n of [2, 3]) await importPhantomPair(installation, STUDY, n);
  const home = `${installation.url}/studies/${studyId}`;
  const { page: pi } = await enrol(await newPage(), installation, STUDY, 'pi', 'PI One');

  await pi.goto(`${home}/protocol`);
  await press(pi, /^CT-ΔBench validation/);
  await expect(pi.getByLabel('DeltaMed').locator('option:checked')).toHaveText('Off');
  await pi.getByLabel('DeltaMed').selectOption('After the unaided read is locked');
  await pi.getByLabel('Who may reopen').selectOption('Only a PI');
  await pi.getByLabel('Readers for each case').fill('1');
  await pi.getByRole('checkbox', { name: 'Change events' }).uncheck();
  const item = pi.getByRole('listitem').filter({ hasText: 'Overall acceptability' });
  await item.getByText('Overall acceptability').click();
  await item.getByLabel('Anchor 5').fill('');
  await expect(pi.getByText('“Overall acceptability” needs all five anchors.')).toBeVisible();
  await expect(pi.getByRole('button', { name: 'Freeze…' })).toBeDisabled();
  await item.getByLabel('Anchor 5').fill('Ready to <b>sign</b>');
  await expectAccessible(pi, 'a draft');

  await press(pi, 'Preview as a reader');
  await expect(pi.getByRole('radio', { name: '5 Ready to <b>sign</b>' })).toBeVisible();
  await rateReport(pi, 2);
  await press(pi, 'Next: DeltaMed');
  await press(pi, /^Use my answers/);
  await pi.getByRole('radio', { name: /^Calibration/ }).click();
  await pi.getByLabel('Explanation').fill('The size is overstated.');
  await press(pi, 'Save the answers');
  await press(pi, 'Freeze…');
  await expect(pi.getByRole('dialog')).toContainText('Readers begin with 1 calibration case');
  await expectAccessible(pi, 'the freeze');
  await press(pi, 'Freeze and assign');
  await expect(pi.getByRole('heading', { name: 'Version 2: CT-ΔBench validation' })).toBeVisible();

  const { page } = await enrol(await newPage(), installation, STUDY, 'physician', 'Reader One');
  await page.goto(home);
  await startReading(page);
  await rateReport(page, 4);
  await page.keyboard.press('Control+Enter');
  await press(page, 'Submit and see the answers');
  await expect(page.getByRole('tabpanel')).toContainText('3 of 6 answers agree');
  await expect(page.getByText('The size is overstated.')).toBeVisible();
  await expectAccessible(page, 'the feedback');
  await press(page, 'Continue');

  await expect(page.getByRole('heading', { name: 'Case 2' })).toBeVisible();
  await openStep(page, 'DeltaMed');
  await expect(page.getByRole('button', { name: 'Finish the other steps first' })).toBeDisabled();
  await rateReport(page, 5);
  await press(page, 'Next: DeltaMed');
  await press(page, 'Lock my unaided read');
  await expect(page.getByRole('button', { name: 'Run DeltaMed' })).toBeVisible();
  await submit(page);

  await expect(page.getByRole('heading', { name: 'Case 3' })).toBeVisible();
  await press(page, 'Flag or skip');
  await page.getByRole('radio', { name: 'I know this patient' }).click();
  await press(page, 'Skip this case');
  await expect(page.getByRole('heading', { name: '2 of 2 submitted, 1 skipped' })).toBeVisible();

  await openTab(pi, 'Schedule');
  await expect(pi.getByText('No reader is free for 1 read.')).toBeVisible();
  await expect(pi.getByRole('row').filter({ hasText: 'I know this patient' })).toContainText('Skipped');
  const submitted = pi.getByRole('row').filter({ has: pi.getByRole('button', { name: 'Reopen' }) });
  await expect(submitted).toContainText(/\d+ s/);
  await press(pi, 'Reopen');
  await press(pi, 'The reader asked for it');
  await expect(pi.getByText('In progress')).toBeVisible();
});
