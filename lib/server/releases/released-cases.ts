import type { ReleasedCase } from '@/lib/contracts/release-format';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { Transaction } from '../db/transaction';

/** a to z, then aa. */
const letters = (place: number): string =>
  (place < 26 ? '' : letters(Math.floor(place / 26) - 1)) + String.fromCharCode(97 + (place % 26));

type Row = Omit<ReleasedCase, 'volumes'> & { id: string; examIds: string[] } & Record<
    Timepoint,
    { examId: string | null; scanId: string | null; sha256: string | null }
  >;

/** By case id. A volume is named as CT-RATE would: the patient, a letter for the exam, and the reconstruction. */
export async function releasedCases(db: Transaction, caseIds: string[]): Promise<Map<string, ReleasedCase>> {
  const rows = await db.$queryRaw<Row[]>`
    SELECT c.id, c.number, c.synthetic, c."patientId", p.pseudonym AS patient, p.split,
      (SELECT count(*) > 1 FROM "Case" WHERE "patientId" = c."patientId") AS "isOneOfSeveral",
      ARRAY(SELECT id FROM "Exam" WHERE "patientId" = c."patientId" ORDER BY position, id) AS "examIds",
      json_build_object('examId', c."baselineExamId", 'scanId', c."baselineId",
        'sha256', (SELECT "manifestHash" FROM "Scan" WHERE id = c."baselineId")) AS baseline,
      json_build_object('examId', c."followupExamId", 'scanId', c."followupId",
        'sha256', (SELECT "manifestHash" FROM "Scan" WHERE id = c."followupId")) AS followup
    FROM "Case" c, LATERAL (SELECT * FROM "Patient" WHERE id = c."patientId" OFFSET 0) p
    WHERE c.id = ANY(${caseIds}::text[])`;
  return new Map(
    rows.map(({ id, examIds, baseline, followup, ...facts }) => {
      const volume = (scan: Row[Timepoint], unknownPlace: number): ReleasedCase['volumes'][Timepoint] => {
        const place = scan.examId ? examIds.indexOf(scan.examId) : examIds.length + unknownPlace;
        return scan.examId || scan.scanId
          ? { ...scan, name: `${facts.patient}_${letters(place)}_1.nii.gz` }
          : null;
      };
      return [id, { ...facts, volumes: { baseline: volume(baseline, 0), followup: volume(followup, 1) } }];
    }),
  );
}

const VOLUME_FILE = /[^/\\]+\.(?:nii(?:\.gz)?|mh[ad]|n(?:rrd|hdr))$/i;

/** The same cases as the imported files named them: by a volume's file, or else by its DICOM series or exam. */
export async function withSourceNames(db: Transaction, cases: ReleasedCase[]): Promise<ReleasedCase[]> {
  const volumes = cases.flatMap((each) => Object.values(each.volumes));
  const idsOf = (key: 'examId' | 'scanId'): string[] => volumes.flatMap((volume) => volume?.[key] ?? []);
  const patients = await db.patientKey.findMany({
    where: { patientId: { in: cases.map(({ patientId }) => patientId) } },
  });
  const scans = await db.scanKey.findMany({
    where: { scanId: { in: idsOf('scanId') } },
    omit: { sopUids: true },
  });
  const exams = await db.exam.findMany({ where: { id: { in: idsOf('examId') } } });
  const fileIn = (names: string[]): string | undefined =>
    names.map((name) => VOLUME_FILE.exec(name)?.[0]).find(Boolean);
  const names = new Map([
    ...patients.map(({ patientId, sourceId }) => [patientId, sourceId] as const),
    ...scans.map(({ scanId, path, seriesUid }) => [scanId, fileIn([path]) ?? seriesUid] as const),
    ...exams.map((exam) => [exam.id, fileIn(exam.names) ?? exam.names.at(0)] as const),
  ]);
  const renamed = (volume: ReleasedCase['volumes'][Timepoint]): typeof volume =>
    volume && {
      ...volume,
      name: names.get(volume.scanId ?? '') ?? names.get(volume.examId ?? '') ?? volume.name,
    };
  return cases.map((each) => ({
    ...each,
    patient: names.get(each.patientId) ?? each.patient,
    volumes: { baseline: renamed(each.volumes.baseline), followup: renamed(each.volumes.followup) },
  }));
}
