import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { readConfig, type Config } from '@/lib/server/config';
import { openApp, type OpenApp } from '@/lib/server/open-app';
import type { RunTask } from '@/lib/server/jobs/tasks';
import type { S3Config } from '@/lib/server/storage/s3-config';
import { deskHere } from './desk-here';
import { rememberHash, runRemembering } from './remembered';
import { PASSWORD, TestApp } from './test-app';
import { emptyDatabase } from './test-database';

/** Apps and workers that share a Postgres server and a bucket, and no disk. Each request goes to the next app. */
export async function startCluster(bucket: S3Config | null, appCount = 2) {
  const database = await emptyDatabase('server');
  const s3 = bucket && { ...bucket, prefix: `${randomUUID()}/` };
  const shared = { ...readConfig(), databaseUrl: database.url, s3, publicUrl: null, demo: 'off' as const };
  const root = await mkdtemp(path.join(tmpdir(), 'deltaread-cluster-'));
  const opened: OpenApp[] = [];
  async function open(changes: Partial<Config>, runTask: RunTask = runRemembering): Promise<OpenApp> {
    const app = await openApp(
      { ...shared, dataFolder: path.join(root, randomUUID()), ...changes },
      runTask,
      deskHere,
    );
    rememberHash(app.auth, PASSWORD);
    opened.push(app);
    return app;
  }
  const apps = await Promise.all(Array.from({ length: appCount }, () => open({ jobs: false })));
  for (const app of apps) app.operatorToken = apps[0].operatorToken;
  let turn = 0;
  const installation = Object.defineProperty(new TestApp(), 'app', { get: () => apps[turn++ % appCount] });
  const stopWorkers = () => Promise.all(opened.filter(({ config }) => config.jobs).map((app) => app.close()));
  return {
    installation,
    open,
    stopWorkers,
    async stop() {
      await Promise.all(opened.map((app) => app.close()));
      await database.drop();
      await rm(root, { recursive: true });
    },
  };
}
