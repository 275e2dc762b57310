import { patientsApi } from '@/lib/contracts/patients';
import { addDays } from '@/lib/domain/dates';
import { writeCsv, type Cell } from '@/lib/formats/tables/write-csv';
import { audit } from '../audit';
import { requireUnblinded } from '../auth/permissions';
import type { Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';

const FORMAT_VERSION = 1;
const PATIENTS_A_QUERY = 500;
const COLUMNS = (
  'format_version pseudonym source_id date_shift_days split cases exam source_date excluded scan_id scan_version ' +
  'path study_uid series_uid frame_of_reference_uid source_sha256 importer_version'
).split(' ');

/** A row for each version of each scan, and one for an exam or a patient without any. */
async function rowsAfter(db: Transaction, studyId: string, number: number): Promise<Cell[][]> {
  const patients = await db.patient.findMany({
    where: { studyId, number: { gt: number, lte: number + PATIENTS_A_QUERY } },
    orderBy: { number: 'asc' },
    include: {
      key: true,
      cases: { select: { number: true }, orderBy: { number: 'asc' } },
      exams: {
        orderBy: { position: 'asc' },
        include: {
          scans: {
            orderBy: { version: 'asc' },
            omit: { grid: true, facts: true },
            include: { key: { omit: { sopUids: true } } },
          },
        },
      },
    },
  });
  const under = (lead: Cell[], rows: Cell[][]): Cell[][] =>
    rows.length > 0 ? rows.map((row) => [...lead, ...row]) : [lead];
  return patients.flatMap(({ pseudonym, split, key, cases, exams }) =>
    under(
      [
        FORMAT_VERSION,
        pseudonym,
        key?.sourceId,
        key?.dateShiftDays,
        split,
        cases.map((found) => found.number).join(' '),
      ],
      exams.flatMap(({ position, date, excluded, scans }) =>
        under(
          [position + 1, date && key && addDays(date, -key.dateShiftDays), excluded],
          scans.map(({ id, version, key: source, sourceSha256, importerVersion }) => [
            ...[id, version, source?.path, source?.studyUid, source?.seriesUid, source?.frameOfReferenceUid],
            ...[sourceSha256, importerVersion],
          ]),
        ),
      ),
    ),
  );
}

export const exportKeyTable = defineUseCase(patientsApi.keyTable, async ({ prisma }, actor, { studyId }) => {
  await requireUnblinded(prisma, actor, studyId, 'identities');
  await audit(prisma, actor, { action: 'key.export', subjectId: studyId, studyId });
  const { _max } = await prisma.patient.aggregate({ where: { studyId }, _max: { number: true } });
  const rows: Cell[][] = [];
  for (let number = 0; number < (_max.number ?? 0); number += PATIENTS_A_QUERY)
    for (const row of await rowsAfter(prisma, studyId, number))
      rows.push(COLUMNS.map((_, column) => row[column]));
  return new Response(writeCsv(COLUMNS, rows), {
    headers: {
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': 'attachment; filename="key-table.csv"',
    },
  });
});
