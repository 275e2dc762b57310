import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { InputError } from '@/lib/domain/input-error';
import { exportMeasurements } from '@/lib/server/measurements/export';
import { exportBundle, exportResponses } from '@/lib/server/results/export';
import { dataOption, requireStudyNamed, withInstallation, type InstallationOptions } from './installation';
import { printResult } from './output';

function run(
  file: string,
  options: InstallationOptions & { study: string; sr?: boolean },
  command: Command,
): Promise<void> {
  const isZip = /\.zip$/i.test(file);
  if (options.sr && !isZip) command.error(`error: ${file}: measurements are written as a .zip file`);
  if (/\.(xlsx?|jsonl?)$/i.test(file)) command.error(`error: ${file}: name a .csv or a .zip file`);
  const exporter = options.sr ? exportMeasurements : isZip ? exportBundle : exportResponses;
  return withInstallation(options, async (installation) => {
    const { id: studyId } = await requireStudyNamed(installation, options.study);
    const reply = await installation.call(exporter, { studyId });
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
    .description("write a study's responses as CSV, its publication bundle, or its measurements")
    .argument('<out>', 'a .csv file for the responses, or a .zip file for the bundle')
    .requiredOption('--study <name>', 'the study')
    .option('--sr', "write the readers' measurements, as a .zip file of DICOM SR")
    .addOption(dataOption())
    .option('--json', 'print JSON')
    .action(run);
}
