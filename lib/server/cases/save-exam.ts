import { isDeepStrictEqual } from 'node:util';
import { scanFactsSchema } from '@/lib/contracts/imaging';
import type { Exclusion } from '@/lib/domain/cohort/cohort';
import { addDays } from '@/lib/domain/dates';
import type { Grid } from '@/lib/domain/imaging/grid';
import type { ScanFacts } from '@/lib/domain/imaging/scan';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { Prisma, type Exam, type PatientKey, type ScanKey } from '../db/generated/client';
import { asJson, type Transaction } from '../db/transaction';
import { markCasesStale } from '../tumorvqa/stale';

/** A scan whose frames are in the scan store. */
export interface StoredScan {
  manifestHash: string;
  grid: Grid;
  facts: ScanFacts;
  sourceSha256: string | null;
  importerVersion: number;
  pixelsHash?: string;
  /** It goes into the key table and nowhere else. */
  source?: Omit<ScanKey, 'scanId'>;
}

/** Its date is the true one. */
export interface IncomingExam {
  key: string;
  names: string[];
  date: string | null;
  split?: string | null;
  labels?: Record<string, number> | null;
  excluded?: Exclusion | null;
  scan: StoredScan | null;
  /** A person chose this scan, so it is shown even if the exam has a later version. */
  chosen?: boolean;
}

export interface SavedExam {
  id: string;
  scanId: string | null;
  scanChange: 'added' | 'corrected' | 'outdated' | null;
  readsFlagged: number;
}

/** Fills in what the exam lacks, and leaves the rest as it is. */
async function saveExamRow(
  tx: Transaction,
  key: PatientKey,
  incoming: IncomingExam,
  position: number,
): Promise<Exam> {
  const identity = { patientId: key.patientId, sourceKey: incoming.key };
  const known = await tx.exam.findUnique({ where: { patientId_sourceKey: identity } });
  const data = {
    position,
    names: [...new Set([...(known?.names ?? []), ...incoming.names])],
    date: known?.date ?? (incoming.date && addDays(incoming.date, key.dateShiftDays)),
    excluded: incoming.excluded ?? null,
    labels: incoming.labels ? { ...incoming.labels, ...(known?.labels as object | null) } : undefined,
  };
  if (!known) return tx.exam.create({ data: { ...identity, ...data, split: incoming.split } });
  const unchanged = isDeepStrictEqual({ ...known, ...data, labels: data.labels ?? known.labels }, known);
  return unchanged ? known : tx.exam.update({ where: { id: known.id }, data });
}

export async function flagReads(tx: Transaction, cases: Prisma.CaseWhereInput): Promise<number> {
  const begun = [{ startedAt: { not: null } }, { submittedAt: { not: null } }];
  const { count } = await tx.assignment.updateMany({
    where: { case: cases, purpose: { not: 'preview' }, OR: begun },
    data: { scanChangedAt: new Date() },
  });
  return count;
}

/** Puts the scan into the exam's cases, and flags the reads that began without it. */
async function showScan(tx: Transaction, examId: string, scanId: string): Promise<number> {
  for (const timepoint of TIMEPOINTS) {
    await tx.case.updateMany({
      where: { [`${timepoint}ExamId`]: examId },
      data: { [`${timepoint}Id`]: scanId, registrationHash: null, registrationQuality: Prisma.DbNull },
    });
  }
  const where = { OR: [{ baselineExamId: examId }, { followupExamId: examId }] };
  // The new scan has no masks, so nothing backs the answers that were derived from the old one's.
  const cases = await tx.case.findMany({ where, select: { id: true } });
  await markCasesStale(
    tx,
    cases.map(({ id }) => id),
  );
  return flagReads(tx, where);
}

/** A scan that differs from the exam's becomes its next version. The earlier ones stay. */
export async function saveExam(
  tx: Transaction,
  key: PatientKey,
  incoming: IncomingExam,
  position: number,
): Promise<SavedExam> {
  const { id, date } = await saveExamRow(tx, key, incoming, position);
  const versions = await tx.scan.findMany({ where: { examId: id }, orderBy: { version: 'desc' } });
  const current = versions.at(0);
  const saved: SavedExam = { id, scanId: current?.id ?? null, scanChange: null, readsFlagged: 0 };
  const facts = current && scanFactsSchema.parse(current.facts);
  if (current && facts && date && !facts.date)
    await tx.scan.update({ where: { id: current.id }, data: { facts: asJson({ ...facts, date }) } });

  if (!incoming.scan) return saved;
  const { source, ...scan } = incoming.scan;
  const same = versions.find(({ manifestHash }) => manifestHash === scan.manifestHash);
  if (same && same === current) return saved;
  // CT-RATE's first release, without its metadata table, is no correction of what was stored with it.
  const isPoorer = scan.facts.spacingUnknown && facts && !facts.spacingUnknown;
  if ((same || isPoorer) && !incoming.chosen) return { ...saved, scanChange: 'outdated' };
  const version = (current?.version ?? 0) + 1;
  const { id: scanId } = same
    ? await tx.scan.update({ where: { id: same.id }, data: { version } })
    : await tx.scan.create({
        data: {
          ...scan,
          patientId: key.patientId,
          examId: id,
          version,
          grid: asJson(scan.grid),
          facts: asJson({ ...scan.facts, date }),
          key: source && { create: source },
        },
      });
  const readsFlagged = await showScan(tx, id, scanId);
  return { id, scanId, scanChange: current ? 'corrected' : 'added', readsFlagged };
}
