import type { ExamPair } from '@/lib/domain/cohort/cohort';
import { planPatient, type PlannedExam } from '@/lib/domain/cohort/plan-patient';
import { isInputError } from '@/lib/domain/input-error';
import { textOfCases } from '@/lib/formats/case-table/cohort-text';
import type { App } from '../../app';
import { AWAITS_REGISTRATION } from '../../cases/register-case';
import { savePatient, type IncomingPatient } from '../../cases/save-patient';
import type { Import, ImportPatient } from '../../db/generated/client';
import { asJson, lockStudy } from '../../db/transaction';
import { importRefusals } from '../../withdrawal/fingerprints';
import { recordOutcome } from '../outcome';
import { stagedScans } from '../staging';
import type { StoreOutcome } from '../store-scan';
import type { Watch } from '../watch';
import { choicesOf, pairingOf, workspaceOf } from './cohort-import';

const keysOf = (pairs: ExamPair[]): (string | null)[] =>
  pairs.flatMap(({ baseline, followup }) => [baseline, followup]);

interface Prepared {
  incoming: IncomingPatient;
  /** Manifests that wait in the staging folder. */
  written: string[];
  /** They name files, and stay out of the audit trail. */
  notes: string[];
  scansFailed: number;
}

/** Encodes the patient's scans. One that proves damaged costs its own cases, and no others. */
async function prepare(app: App, found: Import, row: ImportPatient, watch: Watch): Promise<Prepared> {
  const workspace = workspaceOf(app, found.id);
  const { patient, rows } = await workspace.read('patients', row.position);
  const choices = choicesOf(row);
  const plan = planPatient(patient, pairingOf(found), choices);
  const notes: string[] = [];
  const stored = new Map<string | null, StoreOutcome>();
  const failed = new Set<string | null>();
  const wanted = plan.exams.flatMap(({ key, scan }) =>
    scan && keysOf(plan.cases).includes(key) ? [{ key, scan }] : [],
  );
  for (const [n, { key, scan }] of wanted.entries()) {
    const known = await app.prisma.scan.findMany({
      where: {
        exam: { sourceKey: key, patient: { key: { studyId: found.studyId, sourceId: row.sourceId } } },
      },
      select: { manifestHash: true, pixelsHash: true, grid: true },
    });
    try {
      const outcome = await app.runTask(
        'storeFoundScan',
        { work: workspace.place, scanId: scan.id, staged: stagedScans(app, found.id).place, known },
        {
          ...watch,
          onProgress: ({ stage, fraction }) =>
            watch.onProgress({ stage, fraction: (n + fraction) / wanted.length }),
        },
      );
      stored.set(key, outcome);
      const unseen = outcome.written
        ? outcome.warnings.filter((warning) => !scan.warnings.includes(warning))
        : [];
      notes.push(...unseen.map((warning) => `${scan.path}: ${warning}`));
    } catch (error) {
      if (!isInputError(error)) throw error;
      failed.add(key);
      notes.push(`${error.message} The scan was refused, with the cases that need it.`);
    }
  }

  const { cases: all, clinicalNotes } = textOfCases(plan.cases, rows);
  const cases = all.filter(({ baseline, followup }) => {
    const [first, second] = [baseline, followup].map((key) => stored.get(key)?.scan);
    if (!first || first.manifestHash !== second?.manifestHash)
      return !failed.has(baseline) && !failed.has(followup);
    notes.push(`${first.source?.path} and ${second.source?.path} are the same scan, and were not paired.`);
    return false;
  });
  // An exam whose cases all fell through is not recorded, so that a later import pairs it afresh.
  const isKept = ({ key, known, excluded }: PlannedExam): boolean =>
    Boolean(known ?? excluded) || keysOf(cases).includes(key);
  const exams = plan.exams
    .filter(isKept)
    .map(({ key, names, date, split, labels, excluded, known, scan }) => {
      const isPaired = keysOf(cases).includes(key);
      return {
        ...{ key, names, date, split, labels },
        excluded: isPaired ? null : (excluded ?? known?.excluded),
        scan: (isPaired && stored.get(key)?.scan) || null,
        chosen: scan !== null && choices.scans?.[key] === scan.id,
      };
    });
  return {
    incoming: {
      sourceId: row.sourceId,
      otherIds: patient.otherIds,
      exams,
      cases,
      clinicalNotes,
      synthetic: false,
    },
    written: exams.flatMap(({ key, scan }) => (scan && stored.get(key)?.written ? [scan.manifestHash] : [])),
    notes,
    scansFailed: failed.size,
  };
}

/** One transaction, so that a patient is there whole or not at all. Returns the cases that are to be registered. */
export async function storePatient(
  app: App,
  found: Import,
  row: ImportPatient,
  watch: Watch,
): Promise<string[]> {
  const { incoming, written, notes, scansFailed } = await prepare(app, found, row, watch);
  return app.prisma.$transaction(async (tx) => {
    const { count } = await tx.import.updateMany({
      where: { id: found.id, state: 'running' },
      data: { confirmed: true },
    });
    if (count === 0) throw new DOMException('The import was cancelled.', 'AbortError');
    const isEmpty = incoming.exams.length + incoming.cases.length + incoming.clinicalNotes.length === 0;
    await lockStudy(tx, found.studyId);
    const [refusal] = await importRefusals(tx, found.studyId, [incoming]);
    const saved = isEmpty || refusal ? null : await savePatient(tx, found.studyId, incoming);
    const outcome = await recordOutcome(tx, found, saved);
    await tx.importPatient.update({
      where: { importId_sourceId: { importId: found.id, sourceId: row.sourceId } },
      data: {
        outcome: asJson({
          ...outcome,
          totals: { ...outcome.totals, scansFailed },
          notes: refusal ? [refusal] : [...notes, ...outcome.notes],
        }),
      },
    });
    if (refusal) return [];
    await app.store.takeScans(stagedScans(app, found.id), written);
    if (!saved?.exams.some(({ scanId }) => scanId)) return [];
    const waiting = await tx.case.findMany({
      where: { patientId: saved.id, ...AWAITS_REGISTRATION },
      select: { id: true },
    });
    return waiting.map(({ id }) => id);
  });
}
