import { existsSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { Import } from '@/lib/contracts/imports';
import { InputError } from '@/lib/domain/input-error';
import { createImport, getImport, startImport } from '@/lib/server/imports/imports';
import { createStudy } from '@/lib/server/studies/studies';
import {
  dataOption,
  findStudy,
  withInstallation,
  type Installation,
  type InstallationOptions,
} from './installation';
import { formatTable, printProgress, printResult } from './output';

interface ImportOptions extends InstallationOptions {
  study: string;
  table: string[];
  patient?: string;
  baselineDate?: string;
  followupDate?: string;
  baselineScan?: string;
  followupScan?: string;
}

function existing(file: string): string {
  if (!existsSync(file)) throw new InputError(`${file}: there is no such file or folder.`);
  return path.resolve(file);
}

async function waitFor({ call }: Installation, importId: string): Promise<Import> {
  for (let told = ''; ; await sleep(300)) {
    const status = await call(getImport, { importId });
    if (status.state === 'failed' || status.state === 'cancelled') {
      throw new InputError(`${status.error ?? 'The import was cancelled.'} Nothing was imported.`);
    }
    if (status.state === 'done' && status.registrationsPending === 0) return status;
    const stage = status.state === 'done' ? 'Registering the pair' : (status.progress?.stage ?? told);
    if (stage !== told) printProgress(stage);
    told = stage;
  }
}

async function run(baseline: string, followup: string, options: ImportOptions): Promise<void> {
  const pair = {
    baseline: { path: existing(baseline), date: options.baselineDate, scanId: options.baselineScan },
    followup: { path: existing(followup), date: options.followupDate, scanId: options.followupScan },
    tables: options.table.map(existing),
    patient: options.patient,
  };
  await withInstallation(options, async (installation) => {
    const { call } = installation;
    let studyId = (await findStudy(installation, options.study))?.id;
    if (!studyId) {
      ({ studyId } = await call(createStudy, { name: options.study, deltaMed: 'on' }));
      printProgress(`Created the study "${options.study}". An administrator can add its people on its page.`);
    }
    const { importId } = await call(createImport, { studyId });
    await call(startImport, { importId, pair });
    const { cases = [], notes = [] } = (await waitFor(installation, importId)).result ?? {};
    const rows = cases.map((saved) => [
      saved.label,
      saved.created ? 'imported' : 'already there',
      saved.itemsAdded,
    ]);
    printResult(options, { studyId, cases, notes }, () =>
      [formatTable(['Case', 'Scans', 'Items added'], rows), ...notes].join('\n'),
    );
  });
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('import a pair of scans, with its reports, events and questions')
    .argument('<baseline>', 'a DICOM folder or zip, or a NIfTI, MetaImage or NRRD file')
    .argument('<followup>', 'the same, for the later date')
    .requiredOption('--study <name>', 'the study, which is created if there is none of this name')
    .option(
      '--table <file>',
      'a table of text; may be repeated',
      (file, files: string[]) => [...files, file],
      [],
    )
    .option('--patient <id>', "the patient's id, where the files carry none")
    .option('--baseline-date <yyyy-mm-dd>', 'where the files carry none')
    .option('--followup-date <yyyy-mm-dd>', 'where the files carry none')
    .option('--baseline-scan <id>', 'which series to take; `inspect` lists the ids')
    .option('--followup-scan <id>', 'which series to take')
    .addOption(dataOption())
    .option('--json', 'print JSON')
    .action(run);
}
