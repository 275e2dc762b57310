import type { Command } from 'commander';
import { InputError } from '@/lib/domain/input-error';
import { readConfig } from '@/lib/server/config';
import { checkedPort, dataOption } from './installation';
import { untilStopped } from './until-stopped';

interface WorkerOptions {
  port?: string;
  host?: string;
  data?: string;
}

async function run({ port, host, data }: WorkerOptions): Promise<void> {
  // A worker shares its environment with the app, whose port it must not take.
  const statusPort = port ?? process.env.DELTAREAD_WORKER_PORT;
  const config = readConfig({
    PORT: statusPort,
    DELTAREAD_HOST: host,
    DELTAREAD_DATA: data,
    DELTAREAD_JOBS: 'on',
  });
  if (!config.databaseUrl) {
    throw new InputError(
      'A worker needs a Postgres server in DATABASE_URL. On the embedded database, `serve` runs the jobs.',
    );
  }
  const stopped = untilStopped();
  const { work } = await import('@/lib/server/jobs/work');
  const working = await work(config, Boolean(statusPort));
  console.log(`DeltaRead worker is running jobs, on ${working.storeLabel}.`);
  if (working.url) console.log(`Its health is at ${working.url}/api/v1/health`);
  await stopped;
  await working.stop();
}

export function addWorkerCommand(program: Command): void {
  program
    .command('worker')
    .description('run jobs for an installation on a Postgres server')
    .option('--port <n>', 'a port for its health and metrics (DELTAREAD_WORKER_PORT, or none)', checkedPort)
    .option('--host <h>', 'the address of that port (DELTAREAD_HOST, or 127.0.0.1)')
    .addOption(dataOption())
    .action(run);
}
