import type { Page, Request } from '@playwright/test';
import { readingApi } from '@/lib/contracts/reading';
import { appCode } from '@/lib/testing/authenticator';
import { TestProvider } from '@/lib/testing/test-provider';
import { expectAccessible } from './support/accessibility';
import { importPhantomPair } from './support/pairs';
import { paneOf, whenShown } from './support/panes';
import { signIn } from './support/people';
import { saveStatus, whenSaved } from './support/reads';
import { enrol } from './support/studies';
import { expect, test } from './support/test';

const IDLE_SECONDS = 30;
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const comment = (page: Page) => page.getByRole('textbox', { name: 'Comment' });
const kept = (page: Page) => page.evaluate(() => Object.keys(localStorage));

async function give(page: Page, label: string, text: string) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

const isCached = (page: Page, frame: Request) =>
  page.evaluate(
    ([url, accept]) =>
      fetch(url, { cache: 'only-if-cached', mode: 'same-origin', headers: { accept } }).then(
        ({ ok }) => ok,
        () => false,
      ),
    [frame.url(), frame.headers().accept],
  );

test('readers share a computer: a hospital’s sign-in, a code, a token, signing out and idling', async ({
  installation,
  newPage,
  originGuard,
}) => {
  const provider = await TestProvider.listen('north');
  const environment = provider.environment('North Hospital');
  provider.people.set('two', { name: 'Reader Two', email: 'two@example.org', email_verified: true });
  originGuard.allow(provider.issuer);
  await installation.start({ environment });
  provider.serve(installation.url);
  const { studyId } = await importPhantomPair(installation, 'Shared');
  const page = await newPage();
  async function throughHospital(login: string) {
    await button(page, 'Continue with North Hospital').click();
    await give(page, 'User name', login);
  }

  await test.step('joining through the provider, with a second step and a token', async () => {
    await page.goto(await installation.invitation('Shared', 'pi'));
    await throughHospital('two');
    await page.waitForURL(/\/results/);
    await page.getByRole('link', { name: 'Reader Two' }).click();
    await button(page, 'Set up').click();
    const secret = (await page.locator('[data-secret]').innerText()).replaceAll(' ', '');
    await expectAccessible(page, 'setting up two-step sign-in');
    await give(page, 'Code', appCode(secret));
    await expect(page.getByRole('list', { name: 'Recovery codes' }).getByRole('listitem')).toHaveCount(10);
    await button(page, 'I have kept them').click();

    await button(page, 'New token').click();
    await give(page, 'Used by', 'Nightly export');
    const headers = {
      authorization: `Bearer ${await page.getByLabel('API token', { exact: true }).inputValue()}`,
    };
    const script = async () =>
      (await fetch(`${installation.url}/api/v1/studies/${studyId}`, { headers })).status;
    await button(page, 'Done').click();
    expect(await script()).toBe(200);
    await expectAccessible(page);
    await button(page, 'Revoke').click();
    await expect.poll(script).toBe(401);

    // The provider still remembers this browser, and asks all the same.
    await button(page, 'Sign out').click();
    await page.waitForURL(`${installation.url}/`);
    await throughHospital('two');
    await give(page, 'Code', appCode(secret, 1));
    await expect(page.getByRole('link', { name: 'Reader Two' })).toBeVisible();
  });
  provider.stop();

  const { api } = await enrol(page, installation, 'Shared', 'physician', 'Reader One');
  const assignmentId = (await api(readingApi.worklist, { studyId })).nextAssignmentId!;
  const read = `${installation.url}/read/${assignmentId}`;

  await test.step('signing out says what is not saved, and clears the computer once it is', async () => {
    const framing = page
      .context()
      .waitForEvent('requestfinished', (request) => request.url().includes('/frames/'));
    await page.goto(read);
    await whenShown(page);
    const frame = await framing;
    expect(await isCached(page, frame)).toBe(true);
    const cookies = await page.context().cookies();

    await page.evaluate(() => {
      const real = window.fetch;
      window.fetch = (url, init) =>
        String(url).includes('/responses/') && !('isMended' in window)
          ? Promise.reject(new TypeError())
          : real(url, init);
    });
    await comment(page).fill('Typed while saving failed');
    await expect(saveStatus(page)).toHaveText('No server: edits held on this computer');
    await page.getByRole('link', { name: 'Worklist' }).click();
    await button(page, 'Sign out').click();
    await expect(page.getByRole('dialog', { name: 'Some of your work is not saved' })).toContainText(
      'Answers in a case',
    );
    await button(page, 'Stay signed in').click();

    await page.evaluate(() => Object.assign(window, { isMended: true }));
    await button(page, 'Sign out').click();
    await page.waitForURL(`${installation.url}/`);
    await expect(page.getByLabel('Password')).toBeVisible();
    expect(await kept(page)).toEqual([]);
    // With the old cookie back, only an emptied cache explains a miss.
    await page.context().addCookies(cookies);
    expect(await isCached(page, frame)).toBe(false);
  });

  await installation.stop();
  await installation.start({
    environment: { ...environment, DELTAREAD_IDLE_MINUTES: String(IDLE_SECONDS / 60) },
  });

  await test.step('scrolling keeps the session; idling warns, clears the screen and loses nothing', async () => {
    await page.goto(read);
    await signIn(page, 'Reader One');
    await expect(comment(page)).toHaveValue('Typed while saving failed');
    await paneOf(page, 'followup').hover();
    for (let turn = 0, until = Date.now() + IDLE_SECONDS * 1000; Date.now() < until; turn++) {
      await page.mouse.wheel(0, turn % 2 ? 100 : -100);
      await page.waitForTimeout(2000);
    }
    const warning = page.getByRole('dialog', { name: 'Are you still there?' });
    await expect(warning).toBeHidden();
    await button(page, 'Stay signed in').click();
    await expect(warning).toBeHidden();
    await comment(page).fill('Typed before a long call');

    await expect(page.getByText('You have been signed out.')).toBeVisible({
      timeout: 2 * IDLE_SECONDS * 1000,
    });
    await expect(page.locator('canvas')).toHaveCount(0);
    await expect(api(readingApi.worklist, { studyId })).rejects.toThrow(/^401/);
    await signIn(page, 'Reader One');
    await expect(comment(page)).toHaveValue('Typed before a long call');
    await whenSaved(page);
    expect(page.url()).toBe(read);
  });

  await test.step('signing out while the server is away holds once it is back', async () => {
    await whenShown(page);
    await page.getByRole('link', { name: 'Worklist' }).click();
    await expect(page.getByRole('link', { name: /^(Start|Continue) reading/ })).toBeVisible();
    // Really stopped: Playwright's offline mode lets a request slip through while its page is going away.
    await installation.stop();
    await button(page, 'Sign out').click();
    await expect(page.getByRole('link', { name: 'Reader One' })).toBeHidden();
    // The browser's own error page would load the app again as soon as it is back.
    await expect(() => page.goto('about:blank')).toPass({ timeout: 60_000 });
    await installation.start({ environment });
    await api(readingApi.worklist, { studyId });
    await page.goto(read);
    await expect(page.getByLabel('Password')).toBeVisible();
    await expect(api(readingApi.worklist, { studyId })).rejects.toThrow(/^401/);
  });
});
