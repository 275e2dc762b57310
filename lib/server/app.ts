import type pg from 'pg';
import type { Auth } from './auth/better-auth';
import type { Config } from './config';
import type { PrismaClient } from './db/generated/client';
import type { RecentAnswers } from './http/recent-answers';
import type { Jobs } from './jobs/queue';
import type { RunTask } from './jobs/tasks';
import type { Analyst } from './results/analyst';
import type { FileStore } from './storage/file-store';
import type { ScanStore } from './storage/scan-store';

/** What a use case works with: one open installation. */
export interface App {
  config: Config;
  prisma: PrismaClient;
  pool: pg.Pool;
  files: FileStore;
  store: ScanStore;
  auth: Auth;
  jobs: Jobs;
  runTask: RunTask;
  recent: RecentAnswers;
  analyst: Analyst;
  /** Lets the command line act through this server. It is kept in the data folder. */
  operatorToken: string;
}

// Next bundles the routes apart from the server that opened the database, so they meet on the global object.
const shared = globalThis as { deltareadApp?: App };

export function shareApp(app: App): void {
  shared.deltareadApp = app;
}

export function currentApp(): App {
  if (!shared.deltareadApp) throw new Error('Start DeltaRead with `npm start` or `deltaread serve`.');
  return shared.deltareadApp;
}
