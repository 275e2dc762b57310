import { randomUUID } from 'node:crypto';
import type { Grid } from '@/lib/domain/imaging/grid';
import type { ScanFacts } from '@/lib/domain/imaging/scan';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { itemsOf } from '@/lib/domain/study/item';
import { writtenCase } from '@/lib/domain/study/written-case';
import { importKeyOf } from '@/lib/server/cases/add-case-text';
import { createItems } from '@/lib/server/curation/create-items';
import { asJson, type Transaction } from '@/lib/server/db/transaction';
import { sha256 } from '@/lib/server/storage/blob-store';
import { spatialItem } from '@/lib/testing/text-cases';

export interface StoredPair {
  scans: Record<Timepoint, { manifestHash: string; grid: Grid; facts: ScanFacts }>;
  registrationHash: string;
  registrationQuality: object;
  /** The key table holds a UID for each slice of a DICOM series, and none of a NIfTI file. */
  isDicom: boolean;
}

/** With a written case's own three, they make ten items. */
const QUESTIONS = ['nodule', 'effusion', 'lymph node', 'scar', 'cyst', 'opacity', 'calcification'].map(
  (finding) =>
    spatialItem(
      `On which side does the ${finding} lie?`,
      'On the right.',
      `There is a ${finding} on the right.`,
    ),
);

/** As long as a scanner's, and like them alike but for their ends. */
const uidFor = (...parts: number[]): string =>
  `1.3.6.1.4.1.14519.5.2.1.${parts.map((part) => (BigInt(part + 1) * 7_919_104_729_611n) % 10n ** 12n).join('.')}`;

/**
 * The rows that an import of `count` patients would leave, each with a pair of scans, reports and ten items.
 * All share one pair's stored files, but each has addresses of its own.
 */
export async function writePairRows(
  db: Transaction,
  studyId: string,
  count: number,
  { scans, registrationHash, registrationQuality, isDicom }: StoredPair,
): Promise<void> {
  const before = await db.case.count({ where: { studyId } });
  const cases = Array.from({ length: count }, (_, at) => ({
    id: randomUUID(),
    studyId,
    number: before + at + 1,
    patientId: randomUUID(),
    baselineExamId: randomUUID(),
    followupExamId: randomUUID(),
    baselineId: randomUUID(),
    followupId: randomUUID(),
    registrationHash,
    registrationQuality: asJson(registrationQuality),
  }));
  const exams = cases.flatMap((one) =>
    TIMEPOINTS.map((timepoint, position) => ({
      ...scans[timepoint],
      caseId: one.id,
      patientId: one.patientId,
      examId: one[`${timepoint}ExamId`],
      scanId: one[`${timepoint}Id`],
      timepoint,
      position,
      uid: (k: number) => uidFor(one.number, position, k),
      report: writtenCase(one.number).text.sourceReports[timepoint]!,
    })),
  );
  await db.patient.createMany({
    data: cases.map(({ patientId: id, number }) => ({
      id,
      studyId,
      number,
      pseudonym: `P${String(number).padStart(4, '0')}`,
    })),
  });
  await db.patientKey.createMany({
    data: cases.map(({ patientId, number }) => ({
      patientId,
      studyId,
      sourceId: `MRN-${number}`,
      dateShiftDays: 0,
    })),
  });
  await db.exam.createMany({
    data: exams.map(({ examId: id, patientId, position, uid, facts }) => ({
      id,
      patientId,
      position,
      sourceKey: uid(0),
      names: [uid(0), uid(1)],
      date: facts.date,
    })),
  });
  await db.scan.createMany({
    data: exams.map(({ scanId: id, patientId, examId, manifestHash, grid, facts }) => ({
      id,
      patientId,
      examId,
      manifestHash,
      // Or the leakage check would find every scan to be a copy.
      pixelsHash: sha256(id),
      sourceSha256: manifestHash,
      importerVersion: 1,
      grid: asJson(grid),
      facts: asJson(facts),
    })),
  });
  await db.scanKey.createMany({
    data: exams.map(({ scanId, uid, grid }) => ({
      scanId,
      path: `scans/${uid(1)}`,
      studyUid: uid(0),
      seriesUid: uid(1),
      frameOfReferenceUid: uid(2),
      sopUids: Array.from({ length: isDicom ? grid.size[2] : 0 }, (_, k) => uid(3 + k)),
    })),
  });
  await db.case.createMany({ data: cases });
  await db.sourceReport.createMany({
    data: exams.map(({ caseId, timepoint, report }) => ({ caseId, timepoint, ...report })),
  });
  await createItems(
    db,
    cases.flatMap(({ id: caseId, number }) =>
      [...itemsOf(writtenCase(number).text), ...QUESTIONS].map((item) => ({
        ...item,
        caseId,
        importKey: importKeyOf(item),
      })),
    ),
  );
}
