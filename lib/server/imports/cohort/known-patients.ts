import { exclusionSchema } from '@/lib/contracts/cohort';
import type { CohortPatient } from '@/lib/domain/cohort/cohort';
import { newExam, newPatient } from '@/lib/domain/cohort/roster';
import { addDays } from '@/lib/domain/dates';
import { OTHER_SERIES } from '../../cases/save-case';
import type { Transaction } from '../../db/transaction';

/** Short queries leave the embedded database's one connection to readers in between. */
const PATIENTS_A_QUERY = 500;

/** The study's patients as their sources know them, with their true dates. */
export async function knownPatients(db: Transaction, studyId: string): Promise<CohortPatient[]> {
  const known: CohortPatient[] = [];
  for (let after = ''; ;) {
    const keys = await db.patientKey.findMany({
      where: { studyId, sourceId: { gt: after } },
      orderBy: { sourceId: 'asc' },
      take: PATIENTS_A_QUERY,
      include: {
        patient: {
          include: {
            cases: { select: { baselineExamId: true, followupExamId: true }, orderBy: { number: 'asc' } },
            exams: {
              include: {
                scans: {
                  select: { version: true, key: { select: { path: true, foundId: true, seriesUid: true } } },
                },
              },
              omit: { labels: true },
            },
          },
        },
      },
    });
    for (const { sourceId, otherIds, dateShiftDays, patient } of keys) {
      const exams = patient.exams.filter(({ sourceKey }) => !sourceKey.includes(OTHER_SERIES));
      const keyOf = (id: string | null) => id && exams.find((exam) => exam.id === id)?.sourceKey;
      known.push({
        ...newPatient(sourceId),
        otherIds,
        exams: exams.map(({ sourceKey, names, date, position, excluded, scans }) => {
          const shown = scans.sort((a, b) => b.version - a.version).at(0);
          const scan = shown ? (shown.key ?? { path: '', foundId: null, seriesUid: null }) : null;
          return {
            ...newExam(sourceKey, scan?.path || (names[0] ?? sourceKey)),
            names,
            date: date && addDays(date, -dateShiftDays),
            known: { position, excluded: exclusionSchema.nullable().parse(excluded), scan },
          };
        }),
        knownCases: patient.cases.flatMap((found) => {
          const [baseline, followup] = [keyOf(found.baselineExamId), keyOf(found.followupExamId)];
          return baseline === undefined || followup === undefined ? [] : [{ baseline, followup }];
        }),
      });
      after = sourceId;
    }
    if (keys.length < PATIENTS_A_QUERY) return known;
  }
}
