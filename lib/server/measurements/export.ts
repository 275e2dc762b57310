import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { measurementsApi } from '@/lib/contracts/measurements';
import { writeCsv, type Cell } from '@/lib/formats/tables/write-csv';
import { audit } from '../audit';
import { requireUnblinded } from '../auth/permissions';
import { caseLabel, readState } from '../cases/case-facts';
import type { Transaction } from '../db/transaction';
import { download } from '../download';
import { openedCase, type OpenedCase } from '../images/opened-case';
import { readsOfCases, type ShownRead } from '../results/study-reads';
import { defineUseCase } from '../use-case';
import { measurementsByScan } from './read-measurements';
import { readerCode, reportFile } from './report-file';

const FORMAT_VERSION = 1;
/** Few enough that a reader's save never waits long behind one batch. */
const CASES_PER_BATCH = 10;
/** Scripts depend on these: add a column at the end, and never rename one. */
const COLUMNS = 'file case patient reader_id role purpose read_state scan lesions left_out format_version';

interface Report {
  row: Cell[];
  file: { name: string; bytes: Buffer } | null;
}

function* reportsOf(read: ShownRead, { opening, scans }: OpenedCase): Generator<Report> {
  const { number, patient, synthetic } = read.case;
  for (const [scanId, measurements] of measurementsByScan(read)) {
    const scan = scans.find((each) => (each.timepoint ?? `scan-${each.number}`) === scanId);
    const name = `case-${number}/${readerCode(read)}-${read.role}-${read.purpose}-${scanId}.dcm`;
    // Coordinates on an earlier version of a scan must not be drawn on the present one.
    const series = scan &&
      !read.scanChangedAt && {
        opening,
        synthetic,
        scan,
        exam: scans.filter(({ studyUid }) => studyUid === scan.studyUid),
      };
    const reader = [read.reader.id, read.role, read.purpose, readState(read)];
    const leftOut = series ? null : 'A scan changed after this read began.';
    yield {
      row: [
        series ? name : null,
        opening.label,
        patient.pseudonym,
        ...reader,
        scanId,
        measurements.length,
        leftOut,
        FORMAT_VERSION,
      ],
      file: series ? { name, bytes: reportFile(series, read, measurements) } : null,
    };
  }
}

async function* reportsOfStudy(db: Transaction, studyId: string): AsyncGenerator<Report> {
  const cases = await db.case.findMany({
    where: { studyId, assignments: { some: { responses: { some: {} } } } },
    select: { id: true },
    orderBy: { number: 'asc' },
  });
  for (let at = 0; at < cases.length; at += CASES_PER_BATCH) {
    const ids = cases.slice(at, at + CASES_PER_BATCH).map(({ id }) => id);
    let opened: OpenedCase | undefined;
    for (const read of await readsOfCases(db, ids)) {
      if (read.withdrawal || measurementsByScan(read).size === 0) continue;
      const { caseId } = read;
      if (opened?.case.id !== caseId) {
        const opening = { id: caseId, caseId, studyId, label: caseLabel(read.case), offersOtherDates: true };
        opened = await openedCase(db, { ...opening, kind: 'case' });
      }
      yield* reportsOf(read, opened);
    }
  }
}

async function fillZip(zip: ZipFile, reports: AsyncIterable<Report>, mtime: Date): Promise<void> {
  const rows: Cell[][] = [];
  for await (const { row, file } of reports) {
    rows.push(row);
    if (!file) continue;
    const bytes = Readable.from([file.bytes]);
    zip.addReadStream(bytes, file.name, { mtime });
    // So that a slow download holds back the queries.
    await finished(bytes);
  }
  zip.addBuffer(Buffer.from(writeCsv(COLUMNS.split(' '), rows)), 'reports.csv', { mtime });
  zip.end();
}

/** It shows peers' reads, but no reference answer, model's name or person's name. */
export const exportMeasurements = defineUseCase(
  measurementsApi.export,
  async ({ prisma }, actor, { studyId }) => {
    const { study } = await requireUnblinded(prisma, actor, studyId);
    const detail = { what: 'measurements' };
    await audit(prisma, actor, { action: 'study.export', subjectId: studyId, studyId, detail });
    const zip = new ZipFile();
    const body = zip.outputStream as Readable;
    // A broken download, and never a zip that looks whole.
    fillZip(zip, reportsOfStudy(prisma, studyId), study.createdAt).catch((error: Error) =>
      body.destroy(error),
    );
    return download(body, `${study.name}-measurements.zip`, 'application/zip');
  },
);
