import { randomBytes } from 'node:crypto';
import type { App } from './app';
import { createAuth } from './auth/better-auth';
import { checkSecrets } from './auth/stored-secrets';
import type { Config } from './config';
import { openDatabase } from './db/database';
import { RecentAnswers } from './http/recent-answers';
import { startJobs, startTidying } from './jobs/handlers';
import { Jobs } from './jobs/queue';
import { runInThread } from './jobs/run-in-thread';
import type { RunTask } from './jobs/tasks';
import { log } from './log';
import { Analyst, type OpenDesk } from './results/analyst';
import { deskInThread } from './results/desk-in-thread';
import { claimDataFolder, shareDataFolder } from './storage/data-folder';
import { openStore } from './storage/scan-store';
import { checkStore } from './storage/store-check';
import { reapplyWithdrawals } from './withdrawal/reapply';

export interface OpenApp extends App {
  close(): Promise<void>;
}

/** Opens the data folder, the database and the store, and migrates. It starts nothing, and so suits a command. */
export async function connectApp(
  config: Config,
  runTask: RunTask = runInThread,
  openDesk: OpenDesk = deskInThread,
): Promise<OpenApp> {
  const closers = [await (config.databaseUrl ? shareDataFolder : claimDataFolder)(config.dataFolder)];
  const close = async (): Promise<void> => {
    for (const closer of closers.splice(0).reverse()) await closer();
  };
  try {
    const database = await openDatabase(config);
    closers.push(() => database.close());
    const store = openStore(config);
    await checkStore(database.prisma, store);
    const jobs = await Jobs.open(database.pool, config.databaseUrl);
    closers.push(() => jobs.stop());
    const analyst = new Analyst(openDesk);
    closers.push(() => analyst.close());
    return {
      config,
      prisma: database.prisma,
      pool: database.pool,
      files: store.files,
      store,
      auth: await createAuth(database.prisma, config),
      jobs,
      runTask,
      recent: new RecentAnswers(),
      analyst,
      operatorToken: randomBytes(32).toString('base64url'),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** For a process that stays up: it tidies, and runs jobs unless it leaves them to others. */
export async function openApp(config: Config, runTask?: RunTask, openDesk?: OpenDesk): Promise<OpenApp> {
  const app = await connectApp(config, runTask, openDesk);
  try {
    if ((await checkSecrets(app.prisma)).unreadable > 0)
      log.warn('Stored secrets cannot be opened. Give every process the same DELTAREAD_SECRET_KEY.');
    await reapplyWithdrawals(app);
    await startTidying(app);
    if (config.jobs) await startJobs(app);
    return app;
  } catch (error) {
    await app.close();
    throw error;
  }
}
