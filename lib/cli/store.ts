import type { Command } from 'commander';
import { sizeInWords } from '@/lib/domain/byte-size';
import { InputError } from '@/lib/domain/input-error';
import { readConfig } from '@/lib/server/config';
import { reach } from '@/lib/server/recovery/reach';
import { refuseInUse } from '@/lib/server/recovery/restore';
import { moveStore } from '@/lib/server/storage/move-store';
import { openFiles } from '@/lib/server/storage/open-files';
import { pruneStore, type Pruned } from '@/lib/server/storage/prune-store';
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

function prunedInWords({ files, bytes, removed }: Pruned): string {
  if (files === 0) return 'Every stored file is in use.';
  const found = `Stored files that no case uses: ${files} (${sizeInWords(bytes)}).`;
  return `${found} ${removed ? 'They were removed.' : '--remove erases them for good.'}`;
}

async function prune(options: InstallationOptions & { remove?: boolean }): Promise<void> {
  const config = readConfig({ DELTAREAD_DATA: options.data });
  await refuseInUse(config);
  // Connecting would make an installation in a mistyped folder, and find it tidy.
  await (await reach(config)).close();
  const { connectApp } = await import('@/lib/server/open-app');
  const app = await connectApp(config);
  const pruned = await pruneStore(app, { remove: options.remove ?? false }).finally(app.close);
  printResult(options, pruned, () => prunedInWords(pruned));
}

export function addStoreCommand(program: Command): void {
  const store = program.command('store').description('manage where the scans are kept');
  store
    .command('move')
    .description(
      "move a stopped installation's files from its data folder to the bucket in DELTAREAD_S3_BUCKET",
    )
    .addOption(dataOption())
    .option('--json', 'print JSON')
    .action(move);
  store
    .command('prune')
    .description("count a stopped installation's scans, masks and registrations that no case uses")
    .option('--remove', 'erase them')
    .addOption(dataOption())
    .option('--json', 'print JSON')
    .action(prune);
}
