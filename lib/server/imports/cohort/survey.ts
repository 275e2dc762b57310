import type { CohortOptions, Survey } from '@/lib/contracts/cohort';
import type { CohortPatient, PatientChoices } from '@/lib/domain/cohort/cohort';
import { namedAsHead } from '@/lib/domain/cohort/head-scan';
import { Roster } from '@/lib/domain/cohort/roster';
import { InputError, isInputError } from '@/lib/domain/input-error';
import { noScanError } from '@/lib/formats/scans/choose-scan';
import { indexMetadata } from '@/lib/formats/scans/ct-rate-metadata';
import type { FoundScan, ScanSearch } from '@/lib/formats/scans/found-scan';
import { withOverride } from '@/lib/formats/scans/scan-override';
import type { ReportProgress } from '../../jobs/tasks';
import { severalAtOnce } from '../../storage/at-once';
import { lookAtScans } from './look-at-scans';
import { RowPlacer } from './place-rows';
import { ScanPlacer } from './place-scans';
import { countsOf, previewPatient, type PatientCounts } from './preview-patient';
import { noting, readCohortTables, type CohortTable } from './read-tables';
import { ScanHints } from './scan-hints';
import { findCohortFiles, type CohortSource } from './search';
import { Workspace, type WorkPlace } from './workspace';

export interface SurveyInput {
  work: WorkPlace;
  source: CohortSource;
  options: CohortOptions;
  /** The study's patients. */
  known: CohortPatient[];
  /** From an earlier preview of this import, by patient. */
  choices: Map<string, PatientChoices>;
  /** The id for a patient whose file's path says nothing. */
  unnamed: string;
}

/** A row with a bad cell costs its own scan, which would otherwise be stored with the wrong values. */
function joinMetadata(search: ScanSearch, tables: CohortTable[]): void {
  const lookups = tables.flatMap(({ metadata }) => (metadata ? [indexMetadata(metadata)] : []));
  search.scans = search.scans.flatMap((found) => {
    try {
      const override = lookups.map((lookup) => lookup(found.path)).find(Boolean);
      return override ? withOverride(found, override) : found;
    } catch (error) {
      if (!isInputError(error)) throw error;
      search.skipped.push({ path: found.path, reason: error.message, damaged: true });
      return [];
    }
  });
}

function notChestReasons(
  tables: CohortTable[],
  hints: ScanHints,
  heads: Set<string>,
): (scan: FoundScan) => string | null {
  const listedIn = new Map<FoundScan, string>();
  for (const { report, notChest = [] } of tables) {
    for (const name of notChest) {
      const scans = hints.named(name);
      if (scans.length === 0) report.unusedRows++;
      for (const scan of scans) listedIn.set(scan, report.name);
    }
  }
  return (scan) => {
    const { bodyPart, studyDescription } = scan.identity;
    if (listedIn.has(scan)) return `${listedIn.get(scan)} lists it as no chest.`;
    if (heads.has(scan.id)) return 'Its middle slice looks like a head.';
    return namedAsHead([bodyPart, studyDescription, scan.facts.description])
      ? 'Its description names the head.'
      : null;
  };
}

/** Rows that name exams go first, since they may add the patients and dates that the others need. */
async function placeRows(tables: CohortTable[], placer: RowPlacer): Promise<void> {
  const turnOf = ({ parts, scan, pair, dates }: CohortTable['rows'][number]): number =>
    scan || pair ? Number(parts.length === 0) : dates.exam || dates.baseline ? 2 : 3;
  for (const turn of [0, 1, 2, 3]) {
    for (const table of tables) {
      await noting(table, () => {
        for (const row of table.rows)
          if (turnOf(row) === turn && !placer.place(row)) table.report.unusedRows++;
      });
    }
  }
  placer.finish();
}

/** Finds a cohort's patients, exams and text, and writes them to the workspace. It stores nothing. */
export async function surveyCohort(
  input: SurveyInput,
  onProgress: ReportProgress,
): Promise<{ survey: Survey; patients: ({ sourceId: string } & PatientCounts)[] }> {
  const { options, known } = input;
  const workspace = new Workspace(input.work);
  const during = (stage: string) => (fraction: number) => onProgress({ stage, fraction });
  const files = await findCohortFiles(workspace, input.source, during('Reading headers'));
  if (files.scans.length + files.tables.length === 0)
    throw files.skipped.length > 0
      ? noScanError('The import', files.skipped)
      : new InputError('The import holds no files.');
  during('Reading tables')(0);
  const tables = await readCohortTables(files.tables, options);
  joinMetadata(files, tables);
  const heads = await lookAtScans(workspace, files, during('Drawing thumbnails'));
  const { scans, skipped } = files;

  const hints = new ScanHints(scans);
  for (const table of tables) await noting(table, () => table.rows.forEach((row) => hints.add(row)));
  const roster = new Roster(known);
  const scanPlacer = new ScanPlacer(roster, hints, scans, input.unnamed);
  const notChest = notChestReasons(tables, hints, heads);
  for (const scan of scans) scanPlacer.place(scan, notChest(scan));
  const studyHasScans = known.some(({ exams }) => exams.some((exam) => exam.known?.scan));
  const damaged = skipped.filter((file) => file.damaged).length;
  const textOnly = options.textOnly ?? (scans.length + damaged === 0 && !studyHasScans);
  const rowPlacer = new RowPlacer(roster, textOnly);
  await placeRows(tables, rowPlacer);

  const isAskedAbout = (patient: CohortPatient): boolean =>
    patient.exams.length === 1 &&
    (rowPlacer.rows.get(patient) ?? []).some(({ parts }) => parts.some((part) => 'question' in part));
  const singles =
    options.singles ??
    (roster.patients.every(({ exams }) => exams.length < 2) || roster.patients.some(isAskedAbout));
  const collator = new Intl.Collator('en', { numeric: true });
  const touched = [...roster.touched].sort((a, b) => collator.compare(a.sourceId, b.sourceId));
  for (const kind of ['patients', 'skipped']) await workspace.files.removeFolder(workspace.keyOf(kind));
  await workspace.writeSkipped(skipped);
  await severalAtOnce(scans, (scan) => workspace.write('found', scan.id, scan));
  const planned = touched.map((patient, n) => {
    const file = { patient, rows: rowPlacer.rows.get(patient) ?? [] };
    during('Pairing exams')(n / touched.length);
    return {
      file,
      counts: countsOf(
        previewPatient(file, { ...options, singles }, input.choices.get(patient.sourceId) ?? {}),
      ),
    };
  });
  // Patients who make a case are the ones to check, and so come first.
  planned.sort((a, b) => Number(a.counts.cases === 0) - Number(b.counts.cases === 0));
  await severalAtOnce(planned.entries(), ([position, { file }]) =>
    workspace.write('patients', position, file),
  );
  const patients = planned.map(({ file, counts }) => ({ sourceId: file.patient.sourceId, ...counts }));
  const reports = tables.map(({ report }) => report);
  return {
    survey: { scans: scans.length, skipped: skipped.length, damaged, textOnly, singles, tables: reports },
    patients,
  };
}
