import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { PairRequest } from '@/lib/contracts/imports';
import { identifierWarning, textWarnings } from '@/lib/domain/cohort/case-warnings';
import { ctRateExam } from '@/lib/domain/cohort/scan-names';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import { pairText, scanName } from '@/lib/formats/case-table/pair-text';
import { readTextRows } from '@/lib/formats/case-table/text-rows';
import { chooseScan, list, scanLine, skippedLine } from '@/lib/formats/scans/choose-scan';
import type { FoundScan } from '@/lib/formats/scans/find-scans';
import type { NewCase, StoredScan } from '../cases/save-case';
import type { ReportProgress } from '../jobs/tasks';
import type { BlobPlace } from '../storage/blob-store';
import { storeScan } from './store-scan';

const NAMES: Record<Timepoint, string> = { baseline: 'baseline', followup: 'follow-up' };

async function readTable(file: string): ReturnType<typeof readTextRows> {
  const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(
      `${path.basename(file)}: ${code === 'ENOENT' ? 'there is no such file' : `it cannot be read (${code})`}.`,
    );
  });
  return readTextRows(bytes, path.basename(file));
}

/** Refuses what would silently turn NEW into RESOLVED, or compare two people. Returns warnings. */
function checkPair(request: PairRequest, baseline: FoundScan, followup: FoundScan): string[] {
  const [first, second] = [baseline, followup].map(
    ({ identity, path: file }) => identity.patientId ?? ctRateExam(file)?.patient,
  );
  const [earlier, later] = [baseline, followup].map(
    ({ identity, path: file }) => identity.studyUid ?? ctRateExam(file)?.exam,
  );
  if (first && second && first !== second && !request.patient) {
    throw new InputError(
      `The baseline is of patient "${first}" and the follow-up of "${second}". If they are one person, give the patient's id.`,
    );
  }
  if (earlier && earlier === later) {
    throw new InputError('The baseline and the follow-up come from the same exam.');
  }
  const [from, to] = [baseline.facts.date, followup.facts.date];
  if (from && to && from > to)
    throw new InputError(`The baseline (${from}) is later than the follow-up (${to}). Swap them.`);
  return from && to
    ? []
    : ['A scan has no date, so the order is as you gave it and the interval is unknown.'];
}

export interface PreparedPair {
  incoming: NewCase;
  notes: string[];
}

/** Reads and checks a pair, and writes its frames to `staged`. Cheap checks come first. */
export async function preparePair(
  input: { request: PairRequest; staged: BlobPlace; followLinks: boolean },
  onProgress: ReportProgress,
): Promise<PreparedPair> {
  const { request, followLinks } = input;
  const notes: string[] = [];
  const during = (stage: string, from: number, to: number) => (fraction: number) =>
    onProgress({ stage, fraction: from + fraction * (to - from) });

  async function find(timepoint: Timepoint, from: number): Promise<FoundScan> {
    const name = NAMES[timepoint];
    const source = request[timepoint];
    const report = during(`Looking at the ${name}`, from, from + 0.1);
    const { found, others, skipped } = await chooseScan(source.path, {
      scanId: source.scanId,
      bestOfExam: true,
      followLinks,
      onProgress: (done, total) => report(done / total),
    });
    if (skipped.length > 0) notes.push(`Set aside from the ${name}:${list(skipped.map(skippedLine))}`);
    if (others.length > 0)
      notes.push(`The ${name} is ${scanLine(found)}. Not used:${list(others.map(scanLine))}`);
    return { ...found, facts: { ...found.facts, date: source.date ?? found.facts.date } };
  }

  async function store(timepoint: Timepoint, found: FoundScan, from: number): Promise<StoredScan> {
    const report = during(`Storing the ${NAMES[timepoint]}`, from, from + 0.4);
    report(0);
    const { scan, warnings } = await storeScan(found, input.staged, [], report);
    notes.push(...warnings.map((warning) => `The ${NAMES[timepoint]}: ${warning}`));
    return scan;
  }

  const tables = await Promise.all(request.tables.map(readTable));
  const [baseline, followup] = [await find('baseline', 0), await find('followup', 0.1)];
  notes.push(...checkPair(request, baseline, followup));
  const patient = request.patient ?? baseline.identity.patientId ?? followup.identity.patientId;
  const names = { patient, scans: { baseline: baseline.path, followup: followup.path } };
  const written = pairText(
    tables.flatMap((table) => table.rows),
    names,
  );
  notes.push(...tables.flatMap((table) => table.notes), ...written.notes);
  const { text, clinicalNotes } = written;
  const knownNames = baseline.identity.patientName ? [baseline.identity.patientName] : [];
  notes.push(
    ...textWarnings(text, { baseline: baseline.facts.date, followup: followup.facts.date }, knownNames),
    ...identifierWarning(
      'The text of the clinical notes',
      clinicalNotes.map((note) => note.text),
      knownNames,
    ),
  );

  const scans = {
    baseline: await store('baseline', baseline, 0.2),
    followup: await store('followup', followup, 0.6),
  };
  if (scans.baseline.manifestHash === scans.followup.manifestHash) {
    throw new InputError('The baseline and the follow-up are the same scan.');
  }
  // Two files named baseline.nii.gz need not be of one patient.
  const unnamed = `${scanName(baseline.path)} (${scans.baseline.manifestHash.slice(0, 8)})`;
  const patientSourceId = patient ?? written.patient ?? unnamed;
  return { incoming: { patientSourceId, scans, text, clinicalNotes, synthetic: false }, notes };
}
