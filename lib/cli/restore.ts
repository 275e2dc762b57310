import { Option, type Command } from 'commander';
import { readConfig, type Config } from '@/lib/server/config';
import { explaining } from '@/lib/server/recovery/failure';
import { restoreBackup, withdrawalsFor, type RestoreResult } from '@/lib/server/recovery/restore';
import { restoreFiles } from '@/lib/server/recovery/restore-files';
import { restoreRolling } from '@/lib/server/recovery/restore-rolling';
import { faultyFiles, findBackup, namingSome, refuseFaulty } from '@/lib/server/recovery/verify-backup';
import { dataOption, type InstallationOptions } from './installation';
import { printProgress, printResult } from './output';
import { reportSteps as report } from './steps-progress';

interface Options extends InstallationOptions {
  rolling?: string | true;
  check?: boolean;
  files?: boolean;
  withoutDamaged?: boolean;
  withdrawals?: string[];
}

function failFor(lacks: string[]): void {
  if (lacks.length === 0) return;
  printProgress(
    `deltaread: The backup does not hold these files, which the database refers to:${namingSome(lacks)}\n\`deltaread restore FOLDER --files\` takes them from another backup.`,
  );
  process.exitCode = 1;
}

function printRestored(options: Options, result: RestoreResult): void {
  const { path, takenAt, rows, files, migrations, withdrawnAgain, setAside } = result;
  const lines = [
    `Restored ${path}`,
    `Rows: ${rows}. Files: ${files}. What was saved after ${takenAt} is not in it. Everybody signs in again.`,
    migrations.length > 0 && `Migrated it: ${migrations.join(', ')}.`,
    `Patients withdrawn again: ${withdrawnAgain}.`,
    files > 0 && 'If this is a new store, check that nobody is back who was withdrawn after the last backup.',
    setAside && `The earlier database is now ${setAside}. Delete it once you have checked the restore.`,
  ];
  printResult(options, result, () => lines.filter(Boolean).join('\n'));
  result.warnings.forEach((warning) => printProgress(warning));
  failFor(result.lacks);
}

async function check(config: Config, source: string, options: Options): Promise<void> {
  const found = await explaining('The backup cannot be restored.', config, async () => {
    const named = await findBackup(source);
    await withdrawalsFor(named, options.withdrawals);
    refuseFaulty(await faultyFiles(named, report));
    return named;
  });
  const { name, takenAt, files, lacks } = found.backup;
  const path = found.folder.pathOf(name);
  printResult(options, { path, takenAt, files: files.length, lacks }, () => `${path} matches its checksums.`);
  failFor(lacks);
}

async function run(source: string | undefined, options: Options, command: Command): Promise<void> {
  const { rolling, withdrawals, withoutDamaged } = options;
  if (Boolean(source) === Boolean(rolling)) command.error('error: give a backup, or --rolling');
  const config = readConfig({ DELTAREAD_DATA: options.data });
  if (!source)
    return printRestored(
      options,
      await restoreRolling(config, typeof rolling === 'string' ? rolling : null, { withdrawals, report }),
    );
  if (options.check) return check(config, source, options);
  if (!options.files)
    return printRestored(
      options,
      await restoreBackup(config, source, { withdrawals, withoutDamaged, report }),
    );
  const mended = await restoreFiles(config, source, report);
  printResult(options, mended, () => `Files put back from ${mended.path}: ${mended.writtenFiles}.`);
  failFor(mended.lacks);
}

export function addRestoreCommand(program: Command): void {
  program
    .command('restore')
    .description('verify a backup, and restore it into an empty installation')
    .argument('[backup]', 'a folder of backups, for its newest, or one dated backup in it')
    .addOption(
      new Option('--rolling [name]', 'come back from a rolling backup of the embedded database').conflicts([
        'check',
        'files',
      ]),
    )
    .addOption(new Option('--check', 'only verify the backup').conflicts('files'))
    .addOption(
      new Option('--files', 'only put back stored scans that are lost or damaged').conflicts('withdrawals'),
    )
    .addOption(
      new Option(
        '--without-damaged',
        'restore the rest of a backup in which some files are damaged',
      ).conflicts(['check', 'files', 'rolling']),
    )
    .option(
      '--withdrawals <file>',
      'a later record of withdrawn patients, folder of backups or data folder; may be repeated',
      (file: string, earlier: string[] = []) => [...earlier, file],
    )
    .addOption(dataOption())
    .option('--json', 'print JSON')
    .action(run);
}
