import { afterEach, describe, expect, test, vi } from 'vitest';
import { accountsApi } from '@/lib/contracts/accounts';
import { peopleApi } from '@/lib/contracts/people';
import { readingApi } from '@/lib/contracts/reading';
import { signInApi } from '@/lib/contracts/sign-in';
import { studiesApi } from '@/lib/contracts/studies';
import { appCode } from '@/lib/testing/authenticator';
import { onEachDatabase, PASSWORD, type Person } from '@/lib/testing/test-app';
import type { TestClient } from '@/lib/testing/test-client';
import { MOST_WRONG } from './attempts';
import { ADDRESS_HEADER } from './client-address';

const MINUTE_MS = 60_000;
const whoIs = async (browser: TestClient) => (await browser.call(accountsApi.session, {})).user?.id ?? null;
const tally = (replies: Response[]) =>
  replies.reduce<Record<number, number>>(
    (all, { status }) => ({ ...all, [status]: (all[status] ?? 0) + 1 }),
    {},
  );

function pass(minutes: number) {
  const now = Date.now() + minutes * MINUTE_MS;
  vi.useFakeTimers({ toFake: ['Date'], now });
}
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

onEachDatabase((installation) => {
  const reader = async () => installation.member(await installation.study(), 'physician');
  const resetToken = async (userId: string) =>
    (await installation.operator.call(peopleApi.makeResetLink, { userId })).path.split('#')[1];
  function at(address: string, browser = installation.visitor()) {
    browser.headers[ADDRESS_HEADER] = address;
    return browser;
  }
  /** Hashing is slow by design, and these tests make hundreds of guesses. */
  function skipHashing() {
    vi.spyOn(installation.app.auth, 'verifyPassword').mockImplementation(async (given) => given === PASSWORD);
    vi.spyOn(installation.app.auth, 'hashPassword').mockResolvedValue('a hash');
  }

  describe('idle sign-out', () => {
    test('polling does not put it off; input and changes do; an ended session stays ended', async () => {
      const person = await reader();
      pass(29);
      await person.call(accountsApi.stayActive, {});
      pass(29);
      await person.call(peopleApi.setProfile, {
        name: 'Reader One',
        specialty: null,
        seniority: null,
        experienceYears: null,
      });
      pass(29);
      await person.call(studiesApi.list, {});
      await person.send(readingApi.reportVisit, { assignmentId: 'any', visitId: 'any', seconds: 1 });
      expect((await person.call(accountsApi.session, {})).timeLeft).toEqual({
        secondsLeft: 60,
        idleSeconds: 1800,
        canExtend: true,
      });
      pass(1);
      await expect(person.call(accountsApi.stayActive, {})).rejects.toMatchObject({ code: 'signedOut' });
      expect(await whoIs(person)).toBeNull();
    });

    test('no activity keeps a session beyond seven days, and a cookie needs its signature', async () => {
      const person = await reader();
      const forger = installation.visitor();
      for (const [name, value] of person.cookies)
        forger.cookies.set(name, value.replace(/\..*/, `.${'A'.repeat(43)}%3D`));
      expect(await whoIs(forger)).toBeNull();
      pass(7 * 24 * 60 - 10);
      await installation.app.prisma.session.updateMany({
        where: { userId: person.id },
        data: { activeAt: new Date() },
      });
      expect(await person.call(accountsApi.stayActive, {})).toMatchObject({ canExtend: false });
      pass(11);
      expect(await whoIs(person)).toBeNull();
    });
  });

  describe('limits on guessing', () => {
    const guesses = (count: number, browser: (i: number) => TestClient, email: (i: number) => string) =>
      Promise.all(
        Array.from({ length: count }, (_, i) =>
          browser(i).send(accountsApi.signIn, { email: email(i), password: 'wrong' }),
        ),
      );

    test('guesses that arrive together are all counted, and alike for an email with no account', async () => {
      const [person, colleague] = [await reader(), await reader()];
      skipHashing();
      for (const email of [person.email, 'nobody@example.org'])
        expect(
          tally(
            await guesses(
              14,
              () => at('192.0.2.1'),
              () => email,
            ),
          ),
        ).toEqual({ 401: 10, 429: 4 });
      const right = { email: person.email, password: PASSWORD };
      const refused = await at('192.0.2.1').send(accountsApi.signIn, right);
      expect([refused.status, Math.ceil(Number(refused.headers.get('retry-after')) / 60)]).toEqual([429, 15]);

      await at('192.0.2.1').call(accountsApi.signIn, { email: colleague.email, password: PASSWORD });
      await at('192.0.2.2').call(accountsApi.signIn, right);
      pass(15);
      await at('192.0.2.1').call(accountsApi.signIn, right);
      expect(JSON.stringify(await installation.app.prisma.attemptCount.findMany())).not.toMatch(
        /192\.0|example/,
      );
    });

    test('guesses from everywhere keep a reader out neither of their own browser nor of a reset link', async () => {
      const person = await reader();
      skipHashing();
      expect(
        tally(
          await guesses(
            32,
            (i) => at(`198.51.100.${i}`),
            () => person.email,
          ),
        ),
      ).toEqual({ 401: MOST_WRONG.passwordsOfAccount, 429: 2 });
      const right = { email: person.email, password: PASSWORD };
      const others = at('192.0.2.3', await reader());
      expect((await others.send(accountsApi.signIn, right)).status).toBe(429);
      await person.call(accountsApi.signOut, {});
      await person.call(accountsApi.signIn, right);

      const links = Array.from({ length: 32 }, (_, i) =>
        others.send(i % 2 ? peopleApi.viewReset : accountsApi.viewInvitation, { token: `wrong${i}` }),
      );
      expect(tally(await Promise.all(links))).toEqual({ 404: MOST_WRONG.links, 429: 2 });
      await others.call(peopleApi.resetPassword, { token: await resetToken(person.id), password: PASSWORD });
      expect(await whoIs(others)).toBe(person.id);
    });

    test('one address cannot try a password on every account, and its regulars still get in', async () => {
      const person = at('203.0.113.1', await reader());
      const { email } = person as Person;
      skipHashing();
      vi.spyOn(MOST_WRONG, 'passwordsFromAddress', 'get').mockReturnValue(6);
      for (let i = 0; i < 7; i++)
        await at('203.0.113.1').call(accountsApi.signIn, { email, password: PASSWORD });
      expect(
        tally(
          await guesses(
            8,
            () => at('203.0.113.1'),
            (i) => `${i}@example.org`,
          ),
        ),
      ).toEqual({ 401: 6, 429: 2 });
      await person.call(accountsApi.signIn, { email, password: PASSWORD });
    });
  });

  describe('two-step sign-in', () => {
    async function withApp() {
      const person = await reader();
      skipHashing();
      pass(0);
      const { secret } = await person.call(signInApi.startTwoStep, {});
      const { recoveryCodes } = await person.call(signInApi.confirmTwoStep, { code: appCode(secret) });
      async function halfWay(browser = installation.visitor()) {
        expect(await browser.call(accountsApi.signIn, { email: person.email, password: PASSWORD })).toEqual({
          needsCode: true,
        });
        return browser;
      }
      return { person, secret, recoveryCodes, halfWay };
    }

    test('a password alone opens nothing, and each code works once', async () => {
      const { person, secret, recoveryCodes, halfWay } = await withApp();
      const first = await halfWay();
      expect(await first.call(accountsApi.session, {})).toMatchObject({ user: null, needsCode: true });
      for (const endpoint of [studiesApi.list, accountsApi.stayActive, signInApi.endTwoStep])
        expect((await first.send(endpoint, {})).status).toBe(401);
      await expect(first.call(signInApi.giveCode, { code: appCode(secret) })).rejects.toThrow(
        /has been used/,
      );

      for (const code of [appCode(secret, 1), recoveryCodes[3].toLowerCase()]) {
        const browsers = [await halfWay(), await halfWay()];
        const replies = await Promise.all(
          browsers.map((browser) => browser.send(signInApi.giveCode, { code })),
        );
        expect(tally(replies)).toEqual({ 200: 1, 400: 1 });
        expect(await whoIs(browsers[replies.findIndex(({ ok }) => ok)])).toBe(person.id);
      }
      expect((await person.call(signInApi.ways, {})).twoStep).toEqual({ recoveryCodesLeft: 9 });
      expect(JSON.stringify(await installation.app.prisma.secondFactor.findMany())).not.toContain(
        recoveryCodes[0].slice(0, 9),
      );

      const renewed = (await person.call(signInApi.renewRecoveryCodes, {})).recoveryCodes;
      await expect(first.call(signInApi.giveCode, { code: recoveryCodes[0] })).rejects.toThrow(/wrong/);
      pass(11);
      await expect(first.call(signInApi.giveCode, { code: renewed[0] })).rejects.toThrow(/too long/);
    });

    test('neither a reset link nor an invitation skips it, and an administrator’s reset ends it', async () => {
      const { person } = await withApp();
      const browser = installation.visitor();
      const reset = { token: await resetToken(person.id), password: PASSWORD };
      expect(await browser.call(peopleApi.resetPassword, reset)).toEqual({ needsCode: true });
      const token = (await installation.operator.call(accountsApi.inviteAdministrator, {})).path.split(
        '#',
      )[1];
      const account = { name: 'Reader One', email: person.email, password: PASSWORD };
      expect((await browser.send(accountsApi.acceptInvitation, { token })).status).toBe(401);
      expect((await browser.send(accountsApi.acceptInvitation, { token, account })).status).toBe(409);
      expect(await whoIs(browser)).toBeNull();

      await installation.operator.call(signInApi.resetTwoStep, { userId: person.id });
      expect(await browser.call(accountsApi.session, {})).toMatchObject({ user: null, needsCode: false });
      expect(await browser.call(accountsApi.signIn, account)).toEqual({ needsCode: false });
    });

    test('starting again gives no more guesses at the code, and the reader’s own browser keeps its own', async () => {
      const { person, secret, halfWay } = await withApp();
      const replies = [];
      for (let i = 0; i < 6; i++)
        replies.push(await (await halfWay()).send(signInApi.giveCode, { code: appCode(secret, 5 + i) }));
      expect(tally(replies)).toEqual({ 400: MOST_WRONG.codes, 429: 1 });
      await (await halfWay(person)).call(signInApi.giveCode, { code: appCode(secret, 1) });
    });

    test('it is on only after a right code, and only a fresh sign-in changes it', async () => {
      const [person, elsewhere] = [await reader(), installation.visitor()];
      skipHashing();
      const { secret } = await person.call(signInApi.startTwoStep, {});
      await expect(person.call(signInApi.confirmTwoStep, { code: appCode(secret, 9) })).rejects.toThrow(
        /wrong/,
      );
      expect(await elsewhere.call(accountsApi.signIn, { email: person.email, password: PASSWORD })).toEqual({
        needsCode: false,
      });
      await person.call(signInApi.confirmTwoStep, { code: appCode(secret) });
      expect(await whoIs(elsewhere)).toBeNull();
      await expect(person.call(signInApi.startTwoStep, {})).rejects.toThrow(/on already/);
      pass(16);
      await expect(person.call(signInApi.endTwoStep, {})).rejects.toThrow('Sign in again to change this.');
      await person.call(peopleApi.changePassword, { current: PASSWORD, password: `${PASSWORD} and more` });
      await expect(person.call(signInApi.endTwoStep, {})).rejects.toThrow('Sign in again to change this.');
    });

    test('an administrator’s own reset link is no way round a fresh sign-in', async () => {
      const administrator = await installation.administrator();
      const userId = (await whoIs(administrator))!;
      pass(16);
      await expect(administrator.call(peopleApi.makeResetLink, { userId })).rejects.toThrow(/Sign in again/);
    });
  });
});
