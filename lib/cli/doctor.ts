import type { Command } from 'commander';
import { CHECK_LABELS } from '@/lib/contracts/installation';
import { readConfig } from '@/lib/server/config';
import { examine } from '@/lib/server/recovery/doctor';
import { dataOption, type InstallationOptions } from './installation';
import { formatTable, printResult } from './output';
import { reportSteps } from './steps-progress';

const STATES = { ok: 'ok', warning: 'warning', fault: 'FAULT' };

async function run(options: InstallationOptions & { quick?: boolean }): Promise<void> {
  const diagnosis = await examine(readConfig({ DELTAREAD_DATA: options.data }), {
    quick: options.quick,
    report: reportSteps,
  });
  const rows = diagnosis.checks.flatMap(({ name, state, message, advice }) =>
    [...message.split('\n'), ...(advice ? [advice] : [])].map((line, n) =>
      n === 0 ? [CHECK_LABELS[name], STATES[state], line] : ['', '', line],
    ),
  );
  printResult(options, diagnosis, () => formatTable(['Check', 'State', 'Finding'], rows));
  if (!diagnosis.ok) process.exitCode = 1;
}

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check the database, the stored scans, the disk and the backups, and change nothing')
    .option('--quick', 'do not read every row and file')
    .addOption(dataOption())
    .option('--json', 'print JSON')
    .action(run);
}
