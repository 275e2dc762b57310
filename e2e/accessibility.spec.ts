import { readdirSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { accountsApi } from '@/lib/contracts/accounts';
import { peopleApi } from '@/lib/contracts/people';
import { expectAccessible, expectToReflow } from './support/accessibility';
import { currentQuestion } from './support/curating';
import { importPhantomPair } from './support/pairs';
import { readout } from './support/panes';
import { join } from './support/people';
import { answerAll, openStep, startReading, submit } from './support/reads';
import { apiOf, enrol } from './support/studies';
import { expect, test } from './support/test';

const STUDY = 'Tour';

/** Every page of the app, so that a new one joins the tour by itself. */
const ROUTES = readdirSync(path.join(import.meta.dirname, '../app'), { recursive: true, encoding: 'utf8' })
  .filter((file) => path.basename(file) === 'page.tsx')
  .map(
    (file) =>
      `/${file
        .split(path.sep)
        .slice(0, -1)
        .filter((part) => !part.startsWith('('))
        .join('/')}`,
  );

/** These only lead on to another page. */
const FORWARDS = ['/studies/[studyId]', '/studies/[studyId]/benchmarks'];
/** These are reached by a link or a read, before the PI's round. */
const MET_ON_THE_WAY = /^\/(join|reset)$|assignmentId|judging$|worklist$/;
/** These need an import, a run or a sample. The journeys that make one check its page. */
const IN_OTHER_JOURNEYS = /importId|runId/;

/** A page without a title of its own would have one of these. */
const titles = new Set(['DeltaRead', '']);

async function check(page: Page, route: string) {
  await expect(page.getByRole('heading').first()).toBeVisible();
  await expect(page.getByText('Loading…')).toHaveCount(0);
  await expectAccessible(page, route);
  await expectToReflow(page, route);
  await expect.poll(async () => titles.has(await page.title()), `${route} shares its title`).toBe(false);
  titles.add(await page.title());
}

/** By a link where the page has one, which costs less than loading the app again. */
async function visit(page: Page, address: URL) {
  const link = page.locator(`a[href="${address.pathname}"]`).first();
  await ((await link.isVisible()) ? link.click() : page.goto(address.href));
  await page.waitForURL(address.href);
}

/** Opens a dialog and closes it, by keyboard. The focus must then be back on its button. */
async function checkDialog(page: Page, name: string | RegExp) {
  const button = page.getByRole('button', { name }).first();
  await page.keyboard.press('Shift');
  await button.press('Enter');
  await expect(page.getByRole('dialog')).toBeVisible();
  await expectAccessible(page, `the dialog of ${name}`);
  await page.keyboard.press('Escape');
  await expect(button).toBeFocused();
}

async function asPhysician(page: Page) {
  await check(page, '/studies/[studyId]/worklist');
  await startReading(page);
  await check(page, '/read/[assignmentId]');
  await checkDialog(page, 'Flag or skip');

  await openStep(page, 'Events');
  for (const key of ['f', 'y', 'Tab', 'n']) await page.keyboard.press(key);
  const verdicts = page.getByRole('tabpanel').getByRole('button', { pressed: true });
  await expect(verdicts).toHaveText(['Accept', 'Reject']);
  await verdicts.first().click();
  await page.keyboard.press('n');
  await expect(verdicts, 'after a click, N belongs to the images').toHaveText(['Accept', 'Reject']);
  await page.getByRole('button', { name: 'Correct' }).first().click();
  await expectAccessible(page, 'the events');

  await page.keyboard.press('3');
  await expect(readout(page, 'followup', 'window')).toHaveText('W 2500 L 480');
  await page.keyboard.press('?');
  await page.getByLabel('Letters and digits act as keys').uncheck();
  await expectAccessible(page, 'the keys');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  for (const key of ['2', 'Home']) await page.keyboard.press(key);
  await expect(readout(page, 'followup', 'slice')).toHaveText(/^Slice 1 /);
  await expect(readout(page, 'followup', 'window')).toHaveText('W 2500 L 480');

  await answerAll(page, 4);
  await expectAccessible(page, 'the questions');
  await submit(page);
}

async function asAnnotator(page: Page) {
  await startReading(page);
  await page.keyboard.press('f');
  for (const done of [1, 2, 3]) {
    await expect(page.getByRole('heading', { name: `${done} of 4 judged` })).toBeVisible();
    await page.keyboard.press(done < 3 ? 'a' : 'r');
  }
  await expect(currentQuestion(page).getByLabel('Reason', { exact: true })).toBeFocused();
  await check(page, '/curate/[assignmentId]');
  await page.keyboard.press('1');
  await submit(page);
}

test('every page meets WCAG 2.2 AA by axe, has a title of its own, and fits 320 pixels', async ({
  installation,
  newPage,
}) => {
  await installation.start();
  const { studyId, cases } = await importPhantomPair(installation, STUDY);
  const pi = await newPage();
  await pi.goto(installation.url);
  await expect(pi.getByRole('button', { name: 'Sign in' })).toBeVisible();
  await expectAccessible(pi, 'the sign-in form');
  await expectToReflow(pi, 'the sign-in form');
  await pi.goto(installation.administratorLink);
  await expect(pi.getByLabel('Name')).toBeVisible();
  await check(pi, '/join');
  await join(pi, installation.administratorLink, 'Study Lead');
  const api = apiOf(pi, installation);
  const userId = (await api(accountsApi.session, {})).user!.id;
  await api(peopleApi.setRoles, { studyId, userId, roles: ['pi', 'adjudicator'] });

  for (const [role, work] of [
    ['physician', asPhysician],
    ['annotator', asAnnotator],
  ] as const) {
    const { page, id } = await enrol(await newPage(), installation, STUDY, role, `The ${role}`);
    await page.goto(`${installation.url}/studies/${studyId}/worklist`);
    await work(page);
    if (role === 'annotator') {
      await page.goto(installation.url + (await api(peopleApi.makeResetLink, { userId: id })).path);
      await expect(page.getByLabel(/password/i).first()).toBeVisible();
      await check(page, '/reset');
    }
    await page.close();
  }

  const dialogs: Record<string, RegExp> = {
    '/studies/[studyId]/people': /^Manage/,
    '/studies/[studyId]/masks': /^Add masks$/,
    '/studies/[studyId]/patients': /^Draw splits/,
    '/models': /^Add/,
  };
  for (const route of ROUTES.toSorted()) {
    if (FORWARDS.includes(route) || MET_ON_THE_WAY.test(route) || IN_OTHER_JOURNEYS.test(route)) continue;
    const pathname = route.replace('[studyId]', studyId).replace('[caseId]', cases[0].id);
    await visit(pi, new URL(pathname, installation.url));
    await check(pi, route);
    if (route in dialogs) await checkDialog(pi, dialogs[route]);
  }

  await pi.goto(`${installation.url}/studies/${studyId}/results`);
  await expect(pi.getByRole('tab', { name: 'Overview' })).toBeVisible();
  for (const key of ['Tab', 'Enter', 'Tab']) await pi.keyboard.press(key);
  await expect(pi.getByRole('tab', { name: 'Overview' }), 'the first Tab offers to skip').toBeFocused();
});
