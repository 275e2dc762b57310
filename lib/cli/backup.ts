import { InvalidArgumentError, type Command } from 'commander';
import { sizeInWords } from '@/lib/domain/byte-size';
import { readConfig } from '@/lib/server/config';
import { DEFAULT_KEEP, takeBackup } from '@/lib/server/recovery/take-backup';
import { namingSome } from '@/lib/server/recovery/verify-backup';
import { dataOption, type InstallationOptions } from './installation';
import { printProgress, printResult } from './output';
import { reportSteps } from './steps-progress';

function atLeastOne(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

async function run(out: string, options: InstallationOptions & { keep: number }): Promise<void> {
  const config = readConfig({ DELTAREAD_DATA: options.data });
  const result = await takeBackup(config, out, { keep: options.keep, report: reportSteps });
  const { path, rows, files, bytes, copiedFiles, copiedBytes, removed, lacks } = result;
  printResult(options, result, () =>
    [
      `Wrote ${path}`,
      `Rows: ${rows}. Files: ${files}, of which ${copiedFiles} were new (${sizeInWords(copiedBytes)}). In all: ${sizeInWords(bytes)}.`,
      ...removed.map((name) => `Removed the older backup ${name}`),
    ].join('\n'),
  );
  result.warnings.forEach((warning) => printProgress(warning));
  if (lacks.length === 0) return;
  printProgress(
    `deltaread: The backup lacks files that the installation has lost, or holds damaged:${namingSome(lacks)}\nRun \`deltaread doctor\`.`,
  );
  process.exitCode = 1;
}

export function addBackupCommand(program: Command): void {
  program
    .command('backup')
    .description('take a backup, also while the server runs')
    .argument('<out>', 'a folder for backups; a later backup to it copies only the files that are new')
    .option('--keep <n>', 'how many backups stay in the folder', atLeastOne, DEFAULT_KEEP)
    .addOption(dataOption())
    .option('--json', 'print JSON')
    .action(run);
}
