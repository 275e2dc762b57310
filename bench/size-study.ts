import { printProgress } from '@/lib/cli/output';
import { seededRandom } from '@/lib/domain/random';
import { itemsOf } from '@/lib/domain/study/item';
import { simulatedResponse } from '@/lib/domain/study/simulated-response';
import { writtenCase } from '@/lib/domain/study/written-case';
import type { App } from '@/lib/server/app';
import { storePair } from './load-scans';
import { addPairs, addPeopledStudy, enrol, freezeAll } from './load-study';
import { benchScan } from './viewer-scans';

/** Only these have their slices' UIDs, which no list reads and which would take most of the time to write. */
const DICOM_CASES = 500;
/** Each of a read's two items is saved once for each rating and verdict. */
const REVISIONS = 6;

async function databaseBytes({ prisma }: App): Promise<number> {
  const [{ bytes }] = await prisma.$queryRaw<{ bytes: number }[]>`
    SELECT pg_database_size(current_database())::float8 AS bytes`;
  return bytes;
}

/** The time that some work takes, and how much it adds to the tables and their indexes. */
async function measured<Result>(app: App, work: () => Promise<Result>) {
  const [before, startMs] = [await databaseBytes(app), performance.now()];
  const result = await work();
  return { result, ms: performance.now() - startMs, bytes: (await databaseBytes(app)) - before };
}

/** Submits the first half of each reader's list. Gives the number of saves. */
async function writeReads({ prisma }: App): Promise<number> {
  await prisma.$executeRaw`
    UPDATE "Assignment" a SET position = x.place, drawn = 0, "activeSeconds" = 120,
      "openedAt" = now(), "startedAt" = now(), "savedAt" = now(), "submittedAt" = now()
    FROM (
      SELECT id, row_number() OVER (PARTITION BY "readerId" ORDER BY drawn) AS place,
        count(*) OVER (PARTITION BY "readerId") AS total
      FROM "Assignment" WHERE role = 'physician') x
    WHERE a.id = x.id AND x.place <= x.total / 2`;
  const manner = { random: seededRandom(1), isCareless: true, isLenient: false, doubtsGrowth: false };

  const values = itemsOf(writtenCase(1).text)
    .filter(({ content }) => content.kind === 'report' || content.kind === 'events')
    .map(({ content }) => simulatedResponse(content, null, { findings: [], fault: null }, manner));
  return prisma.$executeRaw`
    INSERT INTO "Response" ("assignmentId", "itemVersionId", revision, "editId", value)
    SELECT a.id, v.id, revision, gen_random_uuid(), value
    FROM "Assignment" a JOIN "Item" i ON i."caseId" = a."caseId" JOIN "ItemVersion" v ON v."itemId" = i.id
      JOIN jsonb_array_elements(${JSON.stringify(values)}::jsonb) value ON value ->> 'kind' = i.kind::text,
      generate_series(1, ${REVISIONS}::int) revision
    WHERE a."submittedAt" IS NOT NULL ORDER BY a.position, a.id`;
}

/** One study of `cases` pairs, dealt to two readers each and half read, with an annotator who has every case. */
export async function writeLargeStudy(app: App, cases: number, readers: number) {
  const study = await addPeopledStudy(app, readers);
  const { studyId } = study;
  const pair = await storePair(app.store, (timepoint) => benchScan(timepoint, [32, 32, 300]));
  const dicomCases = Math.min(cases, DICOM_CASES);
  const dicom = await measured(app, () => addPairs(app, studyId, dicomCases, pair));
  await addPairs(app, studyId, cases - dicomCases, { ...pair, isDicom: false });
  // A server does this by itself within a minute or so of an import.
  await app.prisma.$executeRaw`ANALYZE`;
  printProgress('Freezing the protocol');
  const freeze = await measured(app, () => freezeAll(app, studyId));
  const assignments = await app.prisma.assignment.count();
  printProgress('Writing the reads');
  const reads = await measured(app, () => writeReads(app));
  await app.prisma.$executeRaw`ANALYZE`;
  printProgress('Enrolling one more physician, and an annotator');
  const joining = await measured(app, () => enrol(app, studyId, 'physician', 'Late Reader'));
  const annotator = await measured(app, () => enrol(app, studyId, 'annotator', 'Annotator One'));
  await app.prisma.$executeRaw`VACUUM ANALYZE`;
  return {
    ...study,
    annotatorCookie: annotator.result,
    onceMs: { freeze: freeze.ms, physicianJoins: joining.ms, annotatorJoins: annotator.ms },
    bytes: {
      case: dicom.bytes / dicomCases,
      assignment: freeze.bytes / assignments,
      save: reads.bytes / reads.result,
    },
    saves: reads.result,
  };
}
export type LargeStudy = Awaited<ReturnType<typeof writeLargeStudy>>;
