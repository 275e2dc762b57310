import { randomInt } from 'node:crypto';
import { addDays } from '@/lib/domain/dates';
import type { Grid } from '@/lib/domain/imaging/grid';
import type { ScanFacts } from '@/lib/domain/imaging/scan';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { CaseText } from '@/lib/domain/study/case-text';
import type { PatientKey } from '../db/generated/client';
import { asJson, lockStudy, type Transaction } from '../db/transaction';
import { assignCases } from '../studies/assign';
import { addCaseText, type TextOutcome } from './add-case-text';

/** A scan whose frames are in the scan store. */
export interface StoredScan {
  manifestHash: string;
  grid: Grid;
  facts: ScanFacts;
  sourceSha256: string | null;
  importerVersion: number;
}

export interface NewCase {
  /** The patient's id at the source. It goes into the key table and nowhere else. */
  patientSourceId: string;
  scans: Record<Timepoint, StoredScan>;
  text: CaseText;
  synthetic: boolean;
}

export interface SavedCase extends TextOutcome {
  id: string;
  number: number;
  created: boolean;
}

/** A known scan identifies its patient even where the files name none. */
async function findOrAddPatient(tx: Transaction, studyId: string, incoming: NewCase): Promise<PatientKey> {
  const sourceId = incoming.patientSourceId;
  const hashes = Object.values(incoming.scans).map((scan) => scan.manifestHash);
  const known =
    (await tx.patientKey.findFirst({
      where: { studyId, patient: { scans: { some: { manifestHash: { in: hashes } } } } },
    })) ?? (await tx.patientKey.findUnique({ where: { studyId_sourceId: { studyId, sourceId } } }));
  if (known) return known;
  const pseudonym = `P${String((await tx.patient.count({ where: { studyId } })) + 1).padStart(4, '0')}`;
  const patient = await tx.patient.create({ data: { studyId, pseudonym } });
  const dateShiftDays = incoming.synthetic ? 0 : -randomInt(30, 730);
  return tx.patientKey.create({ data: { patientId: patient.id, studyId, sourceId, dateShiftDays } });
}

async function findOrAddScan(
  tx: Transaction,
  { patientId, dateShiftDays }: PatientKey,
  scan: StoredScan,
): Promise<string> {
  const facts = { ...scan.facts, date: scan.facts.date && addDays(scan.facts.date, dateShiftDays) };
  const { id } = await tx.scan.upsert({
    where: { patientId_manifestHash: { patientId, manifestHash: scan.manifestHash } },
    create: { ...scan, patientId, grid: asJson(scan.grid), facts: asJson(facts) },
    update: {},
  });
  return id;
}

/** Saving the same pair again adds only the text that its case lacks. */
export async function saveCase(tx: Transaction, studyId: string, incoming: NewCase): Promise<SavedCase> {
  await lockStudy(tx, studyId);
  const key = await findOrAddPatient(tx, studyId, incoming);
  const pair = {
    studyId,
    patientId: key.patientId,
    baselineId: await findOrAddScan(tx, key, incoming.scans.baseline),
    followupId: await findOrAddScan(tx, key, incoming.scans.followup),
  };
  const known = await tx.case.findFirst({ where: pair });
  const last = await tx.case.aggregate({ where: { studyId }, _max: { number: true } });
  const { id, number } =
    known ??
    (await tx.case.create({
      data: { ...pair, number: (last._max.number ?? 0) + 1, synthetic: incoming.synthetic },
    }));
  const outcome = await addCaseText(tx, id, incoming.text);
  await assignCases(tx, studyId, { caseId: id });
  return { id, number, created: !known, ...outcome };
}
