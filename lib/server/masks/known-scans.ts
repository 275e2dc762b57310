import { gridSchema, scanFactsSchema } from '@/lib/contracts/imaging';
import { isTelling, pathParts } from '@/lib/domain/cohort/scan-names';
import { TIMEPOINT_LABELS, TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { caseLabel } from '../cases/case-facts';
import type { Transaction } from '../db/transaction';
import type { KnownScan } from './survey-task';

export interface TargetScan extends KnownScan {
  /** What the PI knows it as. */
  label: string;
  manifestHash: string;
  frameOfReferenceUid: string | null;
  hasGeometry: boolean;
}

const SCANS_A_QUERY = 500;
const SHOWING = {
  select: {
    id: true,
    number: true,
    baselineId: true,
    assignments: { where: { openedAt: { not: null } }, select: { id: true } },
  },
};

/** The scans that the study's cases show, with all that a mask's file could call them. */
export async function knownScans(db: Transaction, studyId: string): Promise<TargetScan[]> {
  const known: TargetScan[] = [];
  for (let isLast = false; !isLast;) {
    const scans = await db.scan.findMany({
      where: {
        patient: { studyId },
        id: { gt: known.at(-1)?.id },
        OR: [{ baselineOf: { some: {} } }, { followupOf: { some: {} } }],
      },
      orderBy: { id: 'asc' },
      take: SCANS_A_QUERY,
      include: {
        key: { omit: { sopUids: true } },
        exam: true,
        patient: { include: { key: true } },
        baselineOf: SHOWING,
        followupOf: SHOWING,
      },
    });
    isLast = scans.length < SCANS_A_QUERY;
    for (const { id, key, exam, patient, manifestHash, ...scan } of scans) {
      const showings = TIMEPOINTS.flatMap((timepoint) =>
        scan[`${timepoint}Of`].map((found) => ({ ...found, timepoint })),
      );
      const [first] = showings;
      const { spacingUnknown, orientationUnknown } = scanFactsSchema.parse(scan.facts);
      // A part without a number, such as "venous", could be any patient's.
      const ownName = pathParts(key?.path ?? '').findLast(
        (part) => /\d/.test(part) && /[a-z]/i.test(part) && isTelling(part),
      );
      const patientNames = patient.key ? [patient.key.sourceId, ...patient.key.otherIds] : [];
      const isNamedByTable =
        ownName && !key?.seriesUid && !patientNames.some((name) => name.includes(ownName));
      known.push({
        ...{ id, manifestHash, grid: gridSchema.parse(scan.grid) },
        label:
          caseLabel(first) + (first.baselineId ? `, ${TIMEPOINT_LABELS[first.timepoint].toLowerCase()}` : ''),
        names: [patient.pseudonym, ...patientNames, ...(isNamedByTable ? [ownName] : [])],
        hints: [key?.path ?? '', ...(exam?.names ?? []), ...showings.map(({ timepoint }) => timepoint)],
        seriesUid: key?.seriesUid ?? null,
        frameOfReferenceUid: key?.frameOfReferenceUid ?? null,
        hasGeometry: !spacingUnknown && !orientationUnknown,
        shownIn: showings.flatMap(({ id, assignments, timepoint }) =>
          [{ id }, ...assignments].map((opening) => ({ openingId: opening.id, timepoint })),
        ),
      });
    }
  }
  return known;
}
