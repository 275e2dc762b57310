import { gridSchema, scanFactsSchema } from '@/lib/contracts/imaging';
import type { Grid } from '@/lib/domain/imaging/grid';
import type { ScanFacts } from '@/lib/domain/imaging/scan';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import type { Case, Scan } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { seriesUidOf, studyUidOf } from '../dicomweb/uids';
import type { Opening } from './opening';

/** A scan as one opening shows it. */
export interface OpenedScan {
  /** Null for the patient's other series and dates. */
  timepoint: Timepoint | null;
  /** Its place among the patient's scans as they were stored, from 1. */
  number: number;
  sameSpaceAs: Timepoint | null;
  studyUid: string;
  seriesUid: string;
  manifestHash: string;
  grid: Grid;
  facts: ScanFacts;
}

export interface OpenedCase {
  opening: Opening;
  case: Case;
  /** Oldest first. */
  scans: OpenedScan[];
}

type PatientScan = Scan & {
  exam: { position: number } | null;
  key: { frameOfReferenceUid: string | null } | null;
};

const dateOf = (scan: Scan): string | null => scanFactsSchema.parse(scan.facts).date;

const sharesSpace = (a: PatientScan, b: PatientScan | undefined): boolean =>
  a.key?.frameOfReferenceUid === b?.key?.frameOfReferenceUid;

/** Negative where `a` came first, and null where nothing says which did. */
function order(a: PatientScan, b: PatientScan): number | null {
  if (a.exam && b.exam) return a.exam.position - b.exam.position;
  const [first, second] = [dateOf(a), dateOf(b)];
  return first && second ? first.localeCompare(second) : null;
}

/** The case's own scans, and those of the patient's others that the opening allows. */
export async function openedCase(db: Transaction, opening: Opening): Promise<OpenedCase> {
  const found = await db.case.findUniqueOrThrow({ where: { id: opening.caseId } });
  const all = await db.scan.findMany({
    where: { patientId: found.patientId },
    include: { exam: { select: { position: true } }, key: { select: { frameOfReferenceUid: true } } },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
  });
  const own = {
    baseline: all.find(({ id }) => id === found.baselineId),
    followup: all.find(({ id }) => id === found.followupId),
  };

  function isOffered(scan: PatientScan, sameExamAs: Timepoint | null): boolean {
    const isReplaced = all.some(
      ({ examId, version }) => examId !== null && examId === scan.examId && version > scan.version,
    );
    return !isReplaced && (sameExamAs !== null || opening.offersOtherDates);
  }

  const scans = all
    .toSorted((a, b) => order(a, b) ?? 0)
    .flatMap((scan): OpenedScan[] => {
      const timepoints = TIMEPOINTS.filter((timepoint) => own[timepoint] === scan);
      const sameExamAs =
        TIMEPOINTS.find((timepoint) => scan.examId !== null && own[timepoint]?.examId === scan.examId) ??
        null;
      if (timepoints.length === 0 && !isOffered(scan, sameExamAs)) return [];
      // A scan that is compared with itself is two series.
      return (timepoints.length > 0 ? timepoints : [null]).map((timepoint) => ({
        timepoint,
        number: all.indexOf(scan) + 1,
        sameSpaceAs: sameExamAs && sharesSpace(scan, own[sameExamAs]) ? sameExamAs : null,
        studyUid: studyUidOf(opening, scan.examId ?? scan.id),
        seriesUid: seriesUidOf(opening, `${scan.id} ${timepoint}`),
        manifestHash: scan.manifestHash,
        grid: gridSchema.parse(scan.grid),
        facts: scanFactsSchema.parse(scan.facts),
      }));
    });
  return { opening, case: found, scans };
}
