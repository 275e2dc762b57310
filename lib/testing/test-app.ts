import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe } from 'vitest';
import { accountsApi } from '@/lib/contracts/accounts';
import { studiesApi } from '@/lib/contracts/studies';
import type { Role } from '@/lib/domain/study/roles';
import { readConfig, type Config } from '@/lib/server/config';
import { openApp, type OpenApp } from '@/lib/server/open-app';
import { deskHere } from './desk-here';
import { copyEmptyCluster } from './empty-cluster';
import { rememberHash, runRemembering } from './remembered';
import { TestClient } from './test-client';
import { DATABASE_KINDS, emptyDatabase } from './test-database';

export const PASSWORD = 'a password for tests';
export type Person = TestClient & { id: string; email: string };

/** A real installation in a temporary folder. Only its tasks differ: they run on the test's thread. */
export class TestApp {
  app!: OpenApp;
  config!: Config;

  async open(changes: Partial<Config> = {}) {
    this.config = { ...this.config, ...changes };
    this.app = await openApp(this.config, runRemembering, deskHere);
    rememberHash(this.app.auth, PASSWORD);
  }

  async restart(changes: Partial<Config> = {}) {
    await this.app.close();
    await this.open(changes);
  }

  visitor() {
    return new TestClient(() => this.app);
  }

  /** The command line. */
  get operator() {
    const client = this.visitor();
    client.headers.authorization = `Bearer ${this.app.operatorToken}`;
    return client;
  }

  async join(linkPath: string, name: string): Promise<Person> {
    const client = this.visitor();
    const email = `${randomUUID()}@example.org`;
    await client.call(accountsApi.acceptInvitation, {
      token: linkPath.split('#')[1],
      account: { name, email, password: PASSWORD },
    });
    return Object.assign(client, { email, id: (await client.call(accountsApi.session, {})).user!.id });
  }

  async administrator() {
    return this.join((await this.operator.call(accountsApi.inviteAdministrator, {})).path, 'Administrator');
  }

  async member(studyId: string, role: Role, name = `Test ${role}`) {
    return this.join((await this.operator.call(accountsApi.invite, { studyId, role })).path, name);
  }

  async study(deltaMed: 'on' | 'off' = 'on') {
    return (await this.operator.call(studiesApi.create, { name: `Study ${randomUUID()}`, deltaMed })).studyId;
  }
}

/** Runs the tests on the embedded database and on a Postgres server. They share one installation. */
export function onEachDatabase(tests: (installation: TestApp) => void, kinds = DATABASE_KINDS) {
  describe.each(kinds)('on the %s database', (kind) => {
    const installation = new TestApp();
    let drop: () => Promise<void>;
    beforeAll(async () => {
      const database = await emptyDatabase(kind);
      drop = database.drop;
      const dataFolder = await mkdtemp(path.join(tmpdir(), 'deltaread-test-'));
      if (kind === 'embedded') await copyEmptyCluster(dataFolder);
      await installation.open({
        ...readConfig(),
        dataFolder,
        databaseUrl: database.url,
        publicUrl: null,
        demo: 'off',
      });
    });
    afterAll(async () => {
      await installation.app.close();
      await drop();
      await rm(installation.config.dataFolder, { recursive: true });
    });
    tests(installation);
  });
}
