import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { CohortOptions, ExclusionCounts, PatientPreview, Preview } from '@/lib/contracts/cohort';
import { EXCLUSION_LABELS, type Pairing } from '@/lib/domain/cohort/cohort';
import type { Field } from '@/lib/domain/cohort/table-fields';
import { totalLines } from '@/lib/domain/cohort/totals';
import { InputError } from '@/lib/domain/input-error';
import { skippedLine } from '@/lib/formats/scans/choose-scan';
import { isInside } from '@/lib/formats/scans/files/list-folder';
import type { SkippedFile } from '@/lib/formats/scans/found-scan';
import { getPreview, listPreviewPatients, listSkipped } from '@/lib/server/imports/cohort/preview';
import { searchExams } from '@/lib/server/imports/cohort/sources';
import { analyseImport, commitImport, setOptions } from '@/lib/server/imports/cohort/steps';
import { cancelImport, createImport } from '@/lib/server/imports/imports';
import { existing, findOrCreateStudy, waitFor } from './import-job';
import { withInstallation, type Installation, type InstallationOptions } from './installation';
import { formatTable, printResult } from './output';

export interface CohortFlags extends InstallationOptions {
  study: string;
  table: string[];
  pacsPatient: string[];
  pairing?: Pairing;
  singles?: boolean;
  textOnly?: boolean;
  map: [column: string, field: Field | null][];
  skipTable: string[];
  confirmOrder?: boolean;
  dryRun?: boolean;
}

interface Shown {
  preview: Preview;
  patients: PatientPreview[];
  skipped: SkippedFile[];
}

/** `--map` and `--skip-table` name no whole path, so they apply once the tables are known. */
function tableOptions(
  { tables }: Preview,
  flags: CohortFlags,
): Pick<CohortOptions, 'mappings' | 'skippedTables'> {
  const mappings: CohortOptions['mappings'] = {};
  for (const [column, field] of flags.map) {
    const holders = tables.filter(({ columns }) => columns.some(({ name }) => name === column));
    if (holders.length === 0) throw new InputError(`--map: no table has a column "${column}".`);
    for (const { name } of holders) mappings[name] = { ...mappings[name], [column]: field };
  }
  const skippedTables = flags.skipTable.flatMap((part) => {
    const names = tables.map(({ name }) => name).filter((name) => `/${name},`.includes(`/${part},`));
    if (names.length === 0) throw new InputError(`--skip-table: the import has no table "${part}".`);
    return names;
  });
  return { mappings, skippedTables };
}

async function untilPreview(installation: Installation, importId: string): Promise<Preview> {
  const { error } = await waitFor(installation, importId);
  if (error) throw new InputError(`${error} Nothing was imported.`);
  return installation.call(getPreview, { importId });
}

async function sourcesOf(
  { offer }: Installation,
  importId: string,
  source: string | undefined,
  given: string[],
): Promise<{ folder?: string; tables: string[] }> {
  const folder = source && (await offer(importId, source, ''));
  const isSent = source !== undefined && folder !== source;
  const tables = [];
  for (const [n, table] of given.entries()) {
    const isTaken = given.slice(0, n).some((other) => path.basename(other) === path.basename(table));
    if (isSent && isInside(source, table)) tables.push(path.relative(path.dirname(source), table));
    else tables.push(await offer(importId, table, isTaken ? `table ${n + 1}` : ''));
  }
  return { folder: isSent ? undefined : folder, tables };
}

async function analyse(
  installation: Installation,
  studyId: string,
  importId: string,
  folder: string | undefined,
  flags: CohortFlags,
): Promise<Shown> {
  const { call } = installation;
  const { pairing, singles, textOnly, pacsPatient: patientIds } = flags;
  const { exams, more } =
    patientIds.length > 0 ? await call(searchExams, { studyId, patientIds }) : { exams: [], more: false };
  const absent = patientIds.find(
    (id) => !/[*?]/.test(id) && !exams.some(({ patientId }) => patientId.toLowerCase() === id.toLowerCase()),
  );
  if (absent !== undefined) throw new InputError(`The PACS has no CT exam of the patient "${absent}".`);
  if (more) throw new InputError('The PACS has more exams than one search lists. Name fewer patients.');
  const options = { pairing, singles, textOnly };
  const pacsExams = exams.map(({ studyUid }) => studyUid);
  await call(analyseImport, {
    importId,
    ...(await sourcesOf(installation, importId, folder, flags.table.map(existing))),
    pacsExams,
    options,
  });
  let preview = await untilPreview(installation, importId);
  if (flags.map.length + flags.skipTable.length > 0) {
    await call(setOptions, { importId, options: { ...options, ...tableOptions(preview, flags) } });
    preview = await untilPreview(installation, importId);
  }
  const shown: Shown = { preview, patients: [], skipped: [] };
  for (let page = 1; shown.patients.length < preview.patients; page++)
    shown.patients.push(...(await call(listPreviewPatients, { importId, page })).patients);
  for (let page = 1; shown.skipped.length < preview.skipped; page++)
    shown.skipped.push(...(await call(listSkipped, { importId, page })).files);
  return shown;
}

function warningsOf({ preview, patients }: Shown): string[] {
  return [
    ...preview.tables.flatMap(({ name, role, unusedRows, problem, notes }) => [
      ...(problem ? [problem] : role === 'unused' ? [`${name} was not used.`] : []),
      ...(unusedRows > 0
        ? [`${name}: rows about absent patients or scans were not used: ${unusedRows}.`]
        : []),
      ...notes,
    ]),
    ...patients.flatMap(({ sourceId, warnings, exams, cases }) =>
      [warnings, ...[...exams, ...cases].map((part) => part.warnings)]
        .flat()
        .map((warning) => `${sourceId}: ${warning}`),
    ),
  ];
}

function caseRows({ sourceId, exams, cases, needsOrder }: PatientPreview): (string | number)[][] {
  const shown = (key: string | null): string => {
    const exam = exams.find((each) => each.key === key);
    return exam ? (exam.date ?? exam.label) : '—';
  };
  return cases.map(({ baseline, followup, reports, items, known }) => [
    ...[sourceId, shown(baseline), shown(followup), reports, items],
    known ? 'already there' : needsOrder ? 'order to confirm' : '',
  ]);
}

const exclusionLines = (counts: ExclusionCounts): string[] =>
  counts.map(({ reason, exams }) => `Exams left out (${EXCLUSION_LABELS[reason]}): ${exams}`);

export async function importCohort(source: string | undefined, flags: CohortFlags): Promise<void> {
  const folder = source && existing(source);
  flags.table.forEach(existing);
  await withInstallation(flags, async (installation) => {
    const { call } = installation;
    const studyId = await findOrCreateStudy(installation, flags.study);
    // An upload without a key is taken for abandoned after a day, and a large one lasts longer.
    const { importId } = await call(createImport, { studyId, resumeKey: randomUUID() });
    let shown: Shown;
    let committed = false;
    try {
      shown = await analyse(installation, studyId, importId, folder, flags);
      if (!flags.dryRun && !flags.confirmOrder && shown.preview.needOrder > 0) {
        throw new InputError(
          `Patients whose exams have no dates: ${shown.preview.needOrder}. A reversed pair turns NEW into RESOLVED. ` +
            'See their order with --dry-run, then give --confirm-order, or a table of dates.',
        );
      }
      if (!flags.dryRun) await call(commitImport, { importId, confirmOrder: flags.confirmOrder });
      committed = !flags.dryRun;
    } finally {
      if (!committed) await call(cancelImport, { importId });
    }
    const { preview, patients, skipped } = shown;
    const warnings = warningsOf(shown);
    const remarks = [...skipped.map((file) => `Set aside: ${skippedLine(file)}`), ...warnings];
    if (!committed) {
      const table = formatTable(
        ['Patient', 'Baseline', 'Follow-up', 'Reports', 'Items', ''],
        patients.flatMap(caseRows),
      );
      return printResult(flags, { studyId, preview, patients, skipped, warnings }, () =>
        [table, ...exclusionLines(preview.exclusions), ...remarks, 'Nothing was imported.'].join('\n'),
      );
    }
    const { result, error } = await waitFor(installation, importId);
    if (error) throw new InputError(`${error} The patients stored so far stay; import again to go on.`);
    const { totals, exclusions = [], notes = [] } = result ?? {};
    const counts = totals ? totalLines(totals).map((line) => line.join(': ')) : [];
    printResult(flags, { studyId, ...result, skipped, warnings }, () =>
      [...remarks, ...notes, ...exclusionLines(exclusions), ...counts].join('\n'),
    );
  });
}
