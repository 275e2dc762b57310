import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { accountsApi } from '@/lib/contracts/accounts';
import { peopleApi } from '@/lib/contracts/people';
import { signInApi } from '@/lib/contracts/sign-in';
import { appCode } from '@/lib/testing/authenticator';
import { onEachDatabase } from '@/lib/testing/test-app';
import type { TestClient } from '@/lib/testing/test-client';
import { TestProvider } from '@/lib/testing/test-provider';

const CASE = '/read/some-case?step=2';
let north: TestProvider;
let south: TestProvider;

beforeAll(async () => {
  [north, south] = [await TestProvider.listen('north'), await TestProvider.listen('south')];
  north.serve('http://localhost');
  south.serve('http://localhost', 'client_secret_post');
  setProviders();
});

function setProviders() {
  const settings = {
    ...north.environment('North'),
    ...south.environment('South'),
    DELTAREAD_OIDC_SOUTH_TRUST_EMAIL: 'on',
  };
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
}

afterAll(() => {
  vi.unstubAllEnvs();
  for (const provider of [north, south]) provider.stop();
});

const whoIs = async (browser: TestClient) => (await browser.call(accountsApi.session, {})).user;

/** Gives the page that the browser ends on. */
async function comeBack(browser: TestClient, { id }: TestProvider, { searchParams }: URL) {
  const reply = await browser.send(
    signInApi.returnFromProvider,
    { providerId: id },
    { query: Object.fromEntries(searchParams) },
  );
  expect(reply.status).toBe(303);
  return reply.headers.get('location');
}
async function setOut(browser: TestClient, provider: TestProvider, login: string, token?: string) {
  const errand = token
    ? { returnTo: `/join#${token}`, invitation: { token, experienceYears: 7 } }
    : { returnTo: CASE };
  return provider.visit(
    (await browser.call(signInApi.startAtProvider, { providerId: provider.id, ...errand })).url,
    login,
  );
}
const signIn = async (...[browser, provider, ...rest]: Parameters<typeof setOut>) =>
  comeBack(browser, provider, await setOut(browser, provider, ...rest));
async function link(browser: TestClient, provider: TestProvider, login: string) {
  const { url } = await browser.call(signInApi.linkProvider, { providerId: provider.id });
  return comeBack(browser, provider, await provider.visit(url, login));
}

onEachDatabase(
  (installation) => {
    async function invitation() {
      const studyId = await installation.study();
      const { path } = await installation.operator.call(accountsApi.invite, { studyId, role: 'physician' });
      return { studyId, token: path.split('#')[1] };
    }

    test('an invitation makes an account, nothing else does, and one subject at two hospitals is two people', async () => {
      north.people.set('one', { name: 'Reader One', email: 'One@north.example.org', email_verified: true });
      south.people.set('one', { email: 'one@south.example.org' });
      const browser = installation.visitor();
      expect(await signIn(browser, north, 'one')).toBe(`${CASE}&signInProblem=unknown`);
      expect(await installation.app.prisma.user.count()).toBe(0);

      const { studyId, token } = await invitation();
      expect(await signIn(browser, north, 'one', token)).toBe(`/studies/${studyId}`);
      expect(await browser.call(peopleApi.profile, {})).toMatchObject({
        name: 'Reader One',
        experienceYears: 7,
      });
      await expect(signIn(installation.visitor(), south, 'one', token)).rejects.toThrow(/has been used/);
      await expect(browser.call(signInApi.unlinkProvider, { providerId: 'north' })).rejects.toThrow(
        /only way/,
      );

      const [again, other] = [installation.visitor(), installation.visitor()];
      expect(await signIn(again, north, 'one')).toBe(CASE);
      expect(await whoIs(again)).toMatchObject({
        id: (await whoIs(browser))!.id,
        email: 'one@north.example.org',
      });
      expect(await signIn(other, south, 'one')).toMatch(/=unknown$/);
      await signIn(other, south, 'one', (await invitation()).token);
      expect((await whoIs(other))?.email).toBe('one@south.example.org');
    });

    test('no email, verified or not, opens the account that has it', async () => {
      const { email } = await installation.member(await installation.study(), 'pi');
      const { token } = await invitation();
      const browser = installation.visitor();
      for (const [provider, email_verified, problem] of [
        [north, true, 'emailTaken'],
        [north, undefined, 'unverified'],
        [south, false, 'unverified'],
      ] as const) {
        provider.people.set('namesake', { email, email_verified });
        expect(await signIn(browser, provider, 'namesake')).toMatch(/=unknown$/);
        expect(await signIn(browser, provider, 'namesake', token)).toBe(
          `/join?signInProblem=${problem}#${token}`,
        );
      }
      expect(await whoIs(browser)).toBeNull();
      await browser.call(accountsApi.viewInvitation, { token });
    });

    test('a signed-in person links a provider, which then skips neither their code nor a deactivation', async () => {
      const studyId = await installation.study();
      const [person, other] = [
        await installation.member(studyId, 'physician'),
        await installation.member(studyId, 'pi'),
      ];
      expect(await link(person, north, 'two')).toBe('/profile');
      expect(await link(other, north, 'two')).toBe('/profile?signInProblem=linkedElsewhere');
      const { secret } = await person.call(signInApi.startTwoStep, {});
      await person.call(signInApi.confirmTwoStep, { code: appCode(secret) });

      const browser = installation.visitor();
      const { token } = await invitation();
      expect(await signIn(browser, north, 'two', token)).toBe(`/join#${token}`);
      expect(await browser.call(accountsApi.session, {})).toMatchObject({ user: null, needsCode: true });
      await browser.call(signInApi.giveCode, { code: appCode(secret, 1) });
      expect((await whoIs(browser))?.id).toBe(person.id);

      await link(person, south, 'two');
      await person.call(signInApi.unlinkProvider, { providerId: 'north' });
      expect(await signIn(installation.visitor(), north, 'two')).toMatch(/=unknown$/);
      await installation.operator.call(peopleApi.setAccountActive, { userId: person.id, active: false });
      expect(await signIn(installation.visitor(), south, 'two')).toMatch(/=deactivated$/);
    });

    test('an answer counts once, in the browser that asked, from the provider that was asked', async () => {
      await link(await installation.member(await installation.study(), 'pi'), north, 'three');
      const [browser, stranger, copy] = [
        installation.visitor(),
        installation.visitor(),
        installation.visitor(),
      ];
      expect(await signIn(browser, north, '')).toMatch(/=refused$/);
      const answer = await setOut(browser, north, 'three');
      browser.cookies.forEach((value, name) => copy.cookies.set(name, value));
      await setOut(stranger, north, 'three');
      expect(await comeBack(stranger, north, answer)).toBe('/?signInProblem=expired');
      expect(await comeBack(browser, south, answer)).toBe('/?signInProblem=expired');
      // As if another process took the answer.
      setProviders();
      await installation.restart();
      expect(await comeBack(browser, north, answer)).toBe(CASE);
      expect(await comeBack(copy, north, answer)).toMatch(/=failed$/);
      expect([await whoIs(stranger), await whoIs(copy)]).toEqual([null, null]);
    });

    test('a provider that did not ask again signs nobody in', async () => {
      await link(await installation.member(await installation.study(), 'pi'), north, 'four');
      const browser = installation.visitor();
      north.signInAgeSeconds = 3600;
      const outcome = await signIn(browser, north, 'four').finally(() => (north.signInAgeSeconds = 0));
      expect([outcome, await whoIs(browser)]).toEqual([expect.stringMatching(/=failed$/), null]);
      expect(await signIn(browser, north, 'four')).toBe(CASE);
    });

    test('the provider is told to ask again, and the way back stays on this site', async () => {
      const start = (returnTo: string) =>
        installation.visitor().call(signInApi.startAtProvider, { providerId: 'north', returnTo });
      const asked = Object.fromEntries(new URL((await start('/')).url).searchParams);
      expect(asked).toMatchObject({ prompt: 'login', max_age: '300' });
      for (const returnTo of ['//example.org', '/\\example.org', 'https://example.org', '/\t/example.org'])
        await expect(start(returnTo)).rejects.toThrow(/path on this site/);
    });
  },
  ['embedded'],
);
