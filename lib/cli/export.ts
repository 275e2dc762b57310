import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { InputError } from '@/lib/domain/input-error';
import { exportBundle, exportResponses } from '@/lib/server/results/export';
import { dataOption, requireStudyNamed, withInstallation, type InstallationOptions } from './installation';
import { printResult } from './output';

function run(file: string, options: InstallationOptions & { study: string }): Promise<void> {
  return withInstallation(options, async (installation) => {
    const { id: studyId } = await requireStudyNamed(installation, options.study);
    const reply = await installation.call(/\.zip$/i.test(file) ? exportBundle : exportResponses, { studyId });
    await writeFile(file, await reply.arrayBuffer().then(Buffer.from)).catch(
      ({ code }: NodeJS.ErrnoException) => {
        throw new InputError(`${file}: it cannot be written (${code}).`);
      },
    );
    printResult(options, { studyId, file }, () => `Wrote ${file}`);
  });
}

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description("write a study's responses as CSV, or its publication bundle")
    .argument('<out>', 'a .csv file for the responses, or a .zip file for the bundle')
    .requiredOption('--study <name>', 'the study')
    .addOption(dataOption())
    .option('--json', 'print JSON')
    .action(run);
}
