import type { Command } from 'commander';
import { readConfig } from '@/lib/server/config';
import { checkedPort, dataOption } from './installation';
import { untilStopped } from './until-stopped';

interface ServeOptions {
  port?: string;
  host?: string;
  data?: string;
  demo?: boolean;
  jobs: boolean;
}

async function run({ port, host, data, demo, jobs }: ServeOptions): Promise<void> {
  const config = readConfig({
    PORT: port,
    DELTAREAD_HOST: host,
    DELTAREAD_DATA: data,
    DELTAREAD_DEMO: demo === undefined ? undefined : demo ? 'on' : 'off',
    DELTAREAD_JOBS: jobs ? undefined : 'off',
  });
  const { serve } = await import('@/lib/server/http/serve');
  const serving = await serve(config);
  const lines = [`DeltaRead is at ${serving.url}`, `Data folder: ${config.dataFolder}`];
  if (serving.demoOffered) lines.push('Open it to try the demo study, with one click for each role.');
  else if (demo) lines.push('The demo is off, because this server can be reached from other machines.');
  if (serving.administratorLink)
    lines.push(`Make the administrator with this one-time link: ${serving.administratorLink}`);
  console.log(`\n${lines.join('\n')}\n`);

  await untilStopped();
  await serving.stop();
  // Next leaves timers running.
  process.exit();
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('serve the app')
    .option('--port <n>', 'the port (PORT, or 3000)', checkedPort)
    .option('--host <h>', 'the address to listen on (DELTAREAD_HOST, or 127.0.0.1)')
    .addOption(dataOption())
    .option('--demo', 'offer the demo study, on loopback only')
    .option('--no-demo', 'do not offer it')
    .option('--no-jobs', 'leave the jobs to `deltaread worker` (DELTAREAD_JOBS=off)')
    .action(run);
}
