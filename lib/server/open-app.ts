import { randomBytes } from 'node:crypto';
import path from 'node:path';
import type { App } from './app';
import { createAuth } from './auth/better-auth';
import type { Config } from './config';
import { openDatabase } from './db/database';
import { RecentAnswers } from './http/recent-answers';
import { startJobs } from './jobs/handlers';
import { Jobs } from './jobs/queue';
import { runInThread } from './jobs/run-in-thread';
import type { RunTask } from './jobs/tasks';
import { Analyst, type OpenDesk } from './results/analyst';
import { deskInThread } from './results/desk-in-thread';
import { claimDataFolder } from './storage/data-folder';
import { ScanStore } from './storage/scan-store';

export interface OpenApp extends App {
  close(): Promise<void>;
}

/** Takes the data folder, opens and migrates the database, and starts the jobs. */
export async function openApp(
  config: Config,
  runTask: RunTask = runInThread,
  openDesk: OpenDesk = deskInThread,
): Promise<OpenApp> {
  const closers = [await claimDataFolder(config.dataFolder)];
  const close = async (): Promise<void> => {
    for (const closer of closers.splice(0).reverse()) await closer();
  };
  try {
    const database = await openDatabase(config);
    closers.push(() => database.close());
    const jobs = await Jobs.open(database.pool);
    closers.push(() => jobs.stop());
    const analyst = new Analyst(openDesk);
    closers.push(() => analyst.close());
    const app: OpenApp = {
      config,
      prisma: database.prisma,
      store: new ScanStore(path.join(config.dataFolder, 'scans')),
      auth: await createAuth(database.prisma, config),
      jobs,
      runTask,
      recent: new RecentAnswers(),
      analyst,
      operatorToken: randomBytes(32).toString('base64url'),
      close,
    };
    await startJobs(app);
    return app;
  } catch (error) {
    await close();
    throw error;
  }
}
