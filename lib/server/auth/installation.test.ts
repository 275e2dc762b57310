import { expect, test, vi } from 'vitest';
import { accountsApi } from '@/lib/contracts/accounts';
import { modelEndpointsApi } from '@/lib/contracts/model-endpoints';
import { signInApi } from '@/lib/contracts/sign-in';
import { appCode } from '@/lib/testing/authenticator';
import { onEachDatabase, PASSWORD } from '@/lib/testing/test-app';
import { readConfig } from '../config';
import { connect } from '../language-model/chat';
import { endpointsFor, requireEndpoint } from '../language-model/endpoints';
import { unseal } from './sealing';
import { checkSecrets } from './stored-secrets';

const ENDPOINT = { url: 'http://127.0.0.1/v1', model: 'any' };

onEachDatabase(
  (installation) => {
    test('a key that is set later seals what is stored; without it, a recovery code still lets a reader in', async () => {
      const person = await installation.member(await installation.study(), 'physician');
      const { secret } = await person.call(signInApi.startTwoStep, {});
      const { recoveryCodes } = await person.call(signInApi.confirmTwoStep, { code: appCode(secret) });
      const add = (name: string) =>
        installation.operator.call(modelEndpointsApi.add, { ...ENDPOINT, name, apiKey: 'sk-secret' });
      const { id } = await add('Before');
      expect(await checkSecrets(installation.app.prisma)).toEqual({ clear: 2, unreadable: 0 });

      vi.stubEnv('DELTAREAD_SECRET_KEY', 'k'.repeat(32));
      await installation.restart();
      await add('After');
      const { prisma } = installation.app;
      expect(
        JSON.stringify([await prisma.modelEndpoint.findMany(), await prisma.secondFactor.findMany()]),
      ).not.toMatch(new RegExp(`sk-secret|${secret}`));
      const stored = await requireEndpoint(prisma, id);
      expect(unseal(stored.apiKey!)).toBe('sk-secret');
      async function giveCode(code: string) {
        await person.call(accountsApi.signIn, { email: person.email, password: PASSWORD });
        await person.call(signInApi.giveCode, { code });
      }
      await giveCode(appCode(secret, 1));

      vi.stubEnv('DELTAREAD_SECRET_KEY', 'another key'.repeat(3));
      expect(await checkSecrets(prisma)).toEqual({ clear: 0, unreadable: 3 });
      await expect(connect(stored)).rejects.toThrow(/another DELTAREAD_SECRET_KEY/);
      await expect(giveCode('123456')).rejects.toThrow(/Give a recovery code/);
      await giveCode(recoveryCodes[0]);
    });

    test('the demo signs nobody in once the server is shared, and gets no model endpoint', async () => {
      const { prisma } = installation.app;
      const [studyId, otherId] = [await installation.study(), await installation.study()];
      const demo = await prisma.study.create({ data: { name: 'Demo', isDemo: true } });
      const memberships = { create: { studyId: demo.id, role: 'pi' as const } };
      await prisma.user.create({
        data: { id: 'demo-pi', name: 'Demo PI', email: 'pi@demo.invalid', kind: 'demo', memberships },
      });
      const browser = installation.visitor();
      const serveWith = (options: object) =>
        (installation.app.config.demo = readConfig({ DELTAREAD_DEMO: 'on', ...options }).demo);
      for (const shared of [{ DELTAREAD_HOST: '0.0.0.0' }, { DELTAREAD_URL: 'https://reads.example.org' }]) {
        serveWith({});
        await browser.call(accountsApi.signInToDemo, { role: 'pi' });
        expect((await browser.call(accountsApi.session, {})).user?.kind).toBe('demo');
        serveWith(shared);
        expect(await browser.call(accountsApi.session, {})).toMatchObject({ user: null, demoOffered: false });
        await expect(browser.call(accountsApi.signInToDemo, { role: 'pi' })).rejects.toThrow(/not offered/);
      }

      await prisma.modelEndpoint.deleteMany();
      await installation.operator.call(modelEndpointsApi.add, { ...ENDPOINT, name: 'For all' });
      await installation.operator.call(modelEndpointsApi.add, {
        ...ENDPOINT,
        name: 'For one',
        studyIds: [studyId],
      });
      const offered = async (id: string) => (await endpointsFor(prisma, id)).map(({ name }) => name);
      expect([await offered(studyId), await offered(otherId), await offered(demo.id)]).toEqual([
        ['For all', 'For one'],
        ['For all'],
        [],
      ]);
    });
  },
  ['embedded'],
);
