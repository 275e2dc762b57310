import type { Command } from 'commander';
import { InputError } from '@/lib/domain/input-error';
import { readConfig } from '@/lib/server/config';
import { moveStore } from '@/lib/server/storage/move-store';
import { openFiles } from '@/lib/server/storage/open-files';
import { dataOption, type InstallationOptions } from './installation';
import { printProgress, printResult } from './output';

const FILES_A_LINE = 500;

async function move(options: InstallationOptions): Promise<void> {
  const config = readConfig({ DELTAREAD_DATA: options.data });
  if (!config.s3) throw new InputError('Name the bucket in DELTAREAD_S3_BUCKET and the settings beside it.');
  const { connectApp } = await import('@/lib/server/open-app');
  const app = await connectApp({ ...config, s3: null });
  try {
    const bucket = openFiles(config);
    const moved = await moveStore(app, bucket, ({ files }) => {
      if (files % FILES_A_LINE === 0) printProgress(`Files copied: ${files}`);
    });
    printResult(options, moved, () =>
      [
        `Copied ${moved.files} files (${Math.ceil(moved.bytes / 1e6)} MB) to ${bucket.label}.`,
        'Start DeltaRead with these settings from now on.',
        `When \`deltaread doctor\` is content, remove ${app.files.localPath('scans')}: no withdrawal reaches it.`,
      ].join('\n'),
    );
  } finally {
    await app.close();
  }
}

export function addStoreCommand(program: Command): void {
  program
    .command('store')
    .description('manage where the scans are kept')
    .command('move')
    .description(
      "move a stopped installation's files from its data folder to the bucket in DELTAREAD_S3_BUCKET",
    )
    .addOption(dataOption())
    .option('--json', 'print JSON')
    .action(move);
}
