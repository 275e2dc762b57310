import { ApiError } from '@/lib/contracts/api-error';
import { gridSchema, scanFactsSchema } from '@/lib/contracts/imaging';
import type { Grid } from '@/lib/domain/imaging/grid';
import type { ScanFacts } from '@/lib/domain/imaging/scan';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { Prisma, type Case, type Scan } from '../db/generated/client';
import { queryPrepared } from '../db/prepared';
import type { Transaction } from '../db/transaction';
import { seriesUidOf, studyUidOf } from '../dicomweb/uids';
import { NO_SUCH_CASE, type Opening } from './opening';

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

type PatientScan = Pick<Scan, 'id' | 'examId' | 'version' | 'manifestHash' | 'grid' | 'facts'> & {
  examPosition: number | null;
  /** Null without a row in the key table. */
  key: { frameOfReferenceUid: string | null } | null;
};

/** One query, since frames are authorised anew every two seconds. */
async function caseWithScans(db: Transaction, caseId: string): Promise<Case & { all: PatientScan[] }> {
  const sql = Prisma.sql`
    SELECT c.*, (
      SELECT coalesce(json_agg(json_build_object(
        'id', id, 'examId', "examId", 'version', version, 'manifestHash', "manifestHash", 'grid', grid, 'facts', facts,
        'examPosition', (SELECT position FROM "Exam" WHERE id = s."examId"),
        'key', (SELECT json_build_object('frameOfReferenceUid', "frameOfReferenceUid") FROM "ScanKey" WHERE "scanId" = s.id)
      ) ORDER BY "createdAt", id), '[]')
      FROM "Scan" s WHERE "patientId" = c."patientId") AS all
    FROM "Case" c WHERE id = ${caseId}`;
  const found = (await queryPrepared<Case & { all: PatientScan[] }>(db, sql)).at(0);
  if (!found) throw new ApiError('notFound', NO_SUCH_CASE);
  return found;
}

const dateOf = (scan: PatientScan): string | null => scanFactsSchema.parse(scan.facts).date;

const sharesSpace = (a: PatientScan, b: PatientScan | undefined): boolean =>
  a.key?.frameOfReferenceUid === b?.key?.frameOfReferenceUid;

/** Negative where `a` came first, and null where nothing says which did. */
function order(a: PatientScan, b: PatientScan): number | null {
  if (a.examPosition !== null && b.examPosition !== null) return a.examPosition - b.examPosition;
  const [first, second] = [dateOf(a), dateOf(b)];
  return first && second ? first.localeCompare(second) : null;
}

/** The case's own scans, and those of the patient's others that the opening allows. */
export async function openedCase(db: Transaction, opening: Opening): Promise<OpenedCase> {
  const { all, ...found } = await caseWithScans(db, opening.caseId);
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
