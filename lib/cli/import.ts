import { InvalidArgumentError, Option, type Command } from 'commander';
import { PAIRINGS } from '@/lib/domain/cohort/cohort';
import { FIELDS } from '@/lib/domain/cohort/table-fields';
import { InputError } from '@/lib/domain/input-error';
import { createImport, startImport } from '@/lib/server/imports/imports';
import { importCohort, type CohortFlags } from './import-cohort';
import { existing, findOrCreateStudy, waitFor } from './import-job';
import { dataOption, withInstallation, type InstallationOptions } from './installation';
import { formatTable, printResult } from './output';

interface PairFlags extends InstallationOptions {
  study: string;
  table: string[];
  patient?: string;
  baselineDate?: string;
  followupDate?: string;
  baselineScan?: string;
  followupScan?: string;
}

const FOR_PAIR = 'For a pair:';
const FOR_COHORT = 'For a cohort:';

async function importPair(baseline: string, followup: string, options: PairFlags): Promise<void> {
  [baseline, followup, ...options.table].forEach(existing);
  await withInstallation(options, async (installation) => {
    const { call } = installation;
    const studyId = await findOrCreateStudy(installation, options.study);
    const { importId } = await call(createImport, { studyId });
    const offer = (source: string, into: string): Promise<string> =>
      installation.offer(importId, existing(source), into);
    const pair = {
      baseline: {
        path: await offer(baseline, 'baseline'),
        date: options.baselineDate,
        scanId: options.baselineScan,
      },
      followup: {
        path: await offer(followup, 'followup'),
        date: options.followupDate,
        scanId: options.followupScan,
      },
      tables: await Promise.all(options.table.map((table, n) => offer(table, `table ${n + 1}`))),
      patient: options.patient,
    };
    await call(startImport, { importId, pair });
    const { result, error } = await waitFor(installation, importId);
    if (!result) throw new InputError(`${error}\nNothing was imported.`);
    const { cases, notes } = result;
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

const repeated = (value: string, earlier: string[]): string[] => [...earlier, value];

function mapping(written: string, earlier: CohortFlags['map']): CohortFlags['map'] {
  const [, column, name] = /^(.+)=(\w*)$/.exec(written) ?? [];
  const field = name === '' ? null : FIELDS.find((each) => each === name);
  if (field === undefined)
    throw new InvalidArgumentError(`Write COLUMN=FIELD, with no field or one of ${FIELDS.join(', ')}.`);
  return [...earlier, [column, field]];
}

function run(
  source: string | undefined,
  followup: string | undefined,
  flags: PairFlags & CohortFlags,
  command: Command,
): Promise<void> {
  const isPair = source !== undefined && followup !== undefined;
  const misplaced = command.options.find(
    (option) =>
      option.helpGroupHeading === (isPair ? FOR_COHORT : FOR_PAIR) &&
      command.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (misplaced)
    command.error(
      `error: ${misplaced.long} is for ${isPair ? 'a cohort: give one path' : 'a pair: give two paths'}`,
    );
  if (source === undefined && flags.table.length + flags.pacsPatient.length === 0)
    command.error('error: give a path, --table or --pacs-patient');
  return isPair ? importPair(source, followup, flags) : importCohort(source, flags);
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('import a cohort, or one pair of scans, with reports, events and questions')
    .argument('[path]', "a cohort's folder or zip, with its tables; or a pair's baseline scan")
    .argument('[followup]', "the pair's follow-up scan")
    .requiredOption('--study <name>', 'the study, which is created if there is none of this name')
    .option('--table <file>', 'a table from outside the path; may be repeated', repeated, [])
    .addOption(dataOption())
    .option('--json', 'print JSON')
    .optionsGroup(FOR_COHORT)
    .option('--dry-run', 'print the preview, and store no patient; a new study is still made')
    .option(
      '--pacs-patient <id>',
      "pull this patient's CT exams from the PACS; may be repeated",
      repeated,
      [],
    )
    .addOption(
      new Option('--pairing <rule>', 'instead of the pairs that tables list, or consecutive ones').choices(
        PAIRINGS,
      ),
    )
    .option('--singles', "make a case of a patient's only exam")
    .option('--no-singles', 'leave such patients out')
    .option('--text-only', 'make cases of text whose scans are absent')
    .option('--no-text-only', 'leave such text out')
    .option('--map <column=field>', 'say what a column holds; may be repeated', mapping, [])
    .option('--skip-table <name>', 'leave out a table; may be repeated', repeated, [])
    .option('--confirm-order', 'accept the order that --dry-run shows for exams without dates')
    .optionsGroup(FOR_PAIR)
    .option('--patient <id>', "the patient's id, where the files carry none")
    .option('--baseline-date <yyyy-mm-dd>', 'where the files carry none')
    .option('--followup-date <yyyy-mm-dd>', 'where the files carry none')
    .option('--baseline-scan <id>', 'which series to take; `inspect` lists the ids')
    .option('--followup-scan <id>', 'which series to take')
    .action(run);
}
