import type { Page } from '@playwright/test';
import { accountsApi } from '@/lib/contracts/accounts';
import { readingApi } from '@/lib/contracts/reading';
import { importPhantomPair } from './support/pairs';
import { whenShown } from './support/panes';
import { signIn } from './support/people';
import { saveStatus, whenSaved } from './support/reads';
import { enrol, sharedInstallation } from './support/studies';
import { expect, test } from './support/test';

const STUDY = 'Saving';
const HELD = 'No server: edits held on this computer';
const SAVES = '**/responses/*';
const tag = '@no-lost-work';

let studyId: string;
const installation = sharedInstallation(
  async (started) => ({ studyId } = await importPhantomPair(started, STUDY)),
);

const comment = (page: Page) => page.getByRole('textbox', { name: 'Comment' });
const rating = (page: Page, value: number) =>
  page
    .getByRole('radiogroup', { name: 'Correctness' })
    .getByRole('radio', { name: new RegExp(`^${value} `) });

/** A new reader with the case open, and a way to ask the server what it has of their work. */
async function openCase(page: Page, name: string) {
  const { api } = await enrol(page, installation(), STUDY, 'physician', name);
  const assignmentId = (await api(readingApi.worklist, { studyId })).nextAssignmentId!;
  const address = `${installation().url}/read/${assignmentId}`;
  await page.goto(address);
  // A decoder that loses the network while it starts throws an error that the page cannot catch.
  await whenShown(page);
  await whenSaved(page);
  const onServer = async () =>
    (await api(readingApi.assignment, { assignmentId })).items[0].response?.value ?? null;
  return { api, address, onServer };
}

/** Playwright's interception lets a request slip through while its page is going away, so this acts inside the page. */
const stallRequests = (page: Page) => page.evaluate(() => void (window.fetch = () => new Promise(() => {})));

const said = (text: string, reportCorrectness?: number) => ({
  kind: 'report',
  comment: text,
  ratings: reportCorrectness ? { reportCorrectness } : {},
});

test('a reload loses nothing, not even an edit that was never sent', { tag }, async ({ newPage }) => {
  const page = await newPage();
  const { onServer } = await openCase(page, 'Reader Reload');
  await rating(page, 2).click();
  await whenSaved(page);
  await page.route(SAVES, (route) => route.abort());
  await stallRequests(page);
  await comment(page).fill('Typed just before the reload');
  await page.reload();
  await expect(comment(page)).toHaveValue('Typed just before the reload');
  await expect(rating(page, 2)).toBeChecked();
  expect(await onServer()).toEqual(said('', 2));

  await page.unroute(SAVES);
  await whenSaved(page);
  expect(await onServer()).toEqual(said('Typed just before the reload', 2));
});

test('a closed tab’s edits are saved by the next page that is opened', { tag }, async ({ newPage }) => {
  const page = await newPage();
  const { address, onServer } = await openCase(page, 'Reader Closing');
  await stallRequests(page);
  await comment(page).fill('Typed just before closing');
  await page.close();
  expect(await onServer()).toBeNull();

  const later = await page.context().newPage();
  await later.goto(installation().url);
  await expect.poll(onServer).toEqual(said('Typed just before closing'));
  await later.goto(address);
  await expect(comment(later)).toHaveValue('Typed just before closing');
});

test(
  'without a network, edits are held, said to be, and saved when it is back',
  { tag },
  async ({ newPage }) => {
    const page = await newPage();
    const { onServer } = await openCase(page, 'Reader Offline');
    await page.context().setOffline(true);
    await rating(page, 4).click();
    await expect(saveStatus(page)).toHaveText(HELD);
    await comment(page).fill('Typed offline');
    await expect(saveStatus(page)).toHaveText(HELD);

    // The network comes back just long enough for a request to arrive, and its reply is lost.
    await page.route(SAVES, (route) => route.fetch().then(() => route.abort()));
    await page.context().setOffline(false);
    await expect.poll(onServer).toEqual(said('Typed offline', 4));
    await expect(saveStatus(page)).toHaveText(HELD);
    await page.unrouteAll({ behavior: 'wait' });
    await comment(page).fill('Typed offline, and more');
    await whenSaved(page);
    expect(await onServer()).toEqual(said('Typed offline, and more', 4));
  },
);

test('edits outlast an expired sign-in', { tag }, async ({ newPage }) => {
  const page = await newPage();
  const { api, onServer } = await openCase(page, 'Reader Expired');
  // The browser keeps a cookie whose session the server no longer has.
  const cookies = await page.context().cookies();
  await api(accountsApi.signOut, {});
  await page.context().addCookies(cookies);
  await comment(page).fill('Typed after the session ended');
  await expect(saveStatus(page)).toHaveText('Signed out: edits held on this computer');

  await page.getByRole('button', { name: 'Sign in' }).click();
  await signIn(page, 'Reader Expired');
  await expect(comment(page)).toHaveValue('Typed after the session ended');
  await whenSaved(page);
  expect(await onServer()).toEqual(said('Typed after the session ended'));
});

test(
  'a second tab’s different answer is shown, and overwrites nothing unasked',
  { tag },
  async ({ newPage }) => {
    const first = await newPage();
    const { address, onServer } = await openCase(first, 'Reader Tabs');
    const second = await first.context().newPage();
    await second.goto(address);
    await whenSaved(second);
    await comment(first).fill('From the first tab');
    await expect.poll(onServer).toEqual(said('From the first tab'));

    await comment(second).fill('From the second tab');
    const conflict = second.getByRole('alert').filter({ hasText: 'another tab or computer' });
    await expect(conflict).toContainText('here: From the second tab; saved: From the first tab');
    await expect(saveStatus(second)).toHaveText('An edit is not saved');
    await second.reload();
    await expect(conflict).toContainText('here: From the second tab; saved: From the first tab');
    expect(await onServer()).toEqual(said('From the first tab'));

    await second.getByRole('button', { name: 'Keep this one' }).click();
    await whenSaved(second);
    expect(await onServer()).toEqual(said('From the second tab'));
  },
);

test(
  'a killed server keeps what it acknowledged, and gets the rest when it is back',
  { tag },
  async ({ newPage }) => {
    const page = await newPage();
    const { onServer } = await openCase(page, 'Reader Killed');
    await rating(page, 5).click();
    await whenSaved(page);
    await installation().stop('SIGKILL');
    await comment(page).fill('Typed while the server was down');
    await expect(saveStatus(page)).toHaveText(HELD);

    await page.route(SAVES, (route) => route.abort());
    await installation().start();
    expect(await onServer()).toEqual(said('', 5));
    await page.unroute(SAVES);
    await whenSaved(page);
    expect(await onServer()).toEqual(said('Typed while the server was down', 5));
  },
);
