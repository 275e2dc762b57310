import { SECTIONS } from '@/lib/domain/results/sections';
import type { StudyFacts } from '@/lib/domain/results/study-data';
import type { App } from '../app';
import type { Study } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { versionOf } from '../studies/protocols';
import { withdrawnFrom } from '../withdrawal/counts';
import type { DeskCalls } from './analyst';

// The embedded database answers on the main thread and one query at a time, so a save waits for whichever is
// running. Each query here is therefore short, and returns one string that only the desk's thread parses.
// Correlated subqueries keep them on the indexes even where the planner has no statistics.

const CASES_PER_LISTING = 200;
const ANSWER_BYTES_PER_QUERY = 200_000;
const READS_WORTH_PRELOADING = 500;
const PRELOADED_STUDIES = 2;

async function headsFrom(db: Transaction, studyId: string, first: number): Promise<string | null> {
  const [{ lines }] = await db.$queryRaw<{ lines: string | null }[]>`
    SELECT string_agg(c.id || ' ' || json_build_array(
      c.number, (SELECT pseudonym FROM "Patient" WHERE id = c."patientId"), c.synthetic,
      coalesce((SELECT purpose = 'main' FROM "SampledCase" WHERE "caseId" = c.id), false),
      (SELECT "updatedAt" FROM "GoldCase" WHERE "caseId" = c.id),
      ARRAY(
        SELECT json_build_array(
          id, "readerId", role, purpose, "protocolId", "startedAt", "savedAt", "submittedAt", "activeSeconds",
          CASE WHEN "modelShownAt" IS NULL OR "modelShownAt" > "submittedAt" THEN 'never'
               WHEN "unaidedLockedAt" IS NULL THEN 'during' ELSE 'after' END,
          withdrawal, "flagReason", "repeatOfId")
        FROM "Assignment" WHERE "caseId" = c.id AND purpose <> 'preview' ORDER BY "readerId", role, purpose)
    )::text, E'\n' ORDER BY c.number) AS lines
    FROM "Case" c
    WHERE c."studyId" = ${studyId} AND c.number >= ${first} AND c.number < ${first + CASES_PER_LISTING}`;
  return lines;
}

/**
 * No statistic needs a report's text, so it stays in the database. The two long lists are joined as text,
 * which is faster than the JSON functions; ids need no escaping.
 */
async function answersOf(db: Transaction, caseIds: string[]): Promise<string> {
  const [{ json }] = await db.$queryRaw<{ json: string }[]>`
    SELECT '[' || string_agg('["' || c.id || '",'
      || coalesce((SELECT (answers -> 'byItemVersion')::text FROM "GoldCase" WHERE "caseId" = c.id), 'null')
      || ',[' || coalesce((
        SELECT string_agg('["' || v.id || '","' || i.id || '",' || i.position::text || ',' || v.version::text || ','
          || coalesce(to_json(i.source)::text, 'null') || ','
          || CASE WHEN i.kind = 'report' THEN '{"kind":"report","findings":"","impression":""}' ELSE v.content::text END
          || ']', ',')
        FROM "Item" i, LATERAL (SELECT id, version, content FROM "ItemVersion" WHERE "itemId" = i.id OFFSET 0) v
        WHERE i."caseId" = c.id), '')
      || '],[' || coalesce((
        SELECT string_agg('["' || a.id || '",' || coalesce(a.planted::text, 'null') || ',[' || coalesce((
          SELECT string_agg('["' || "itemVersionId" || '",' || aided::text || ',' || value::text || ']', ',') FROM (
            SELECT DISTINCT ON ("itemVersionId", aided) "itemVersionId", aided, value
            FROM "Response" WHERE "assignmentId" = a.id ORDER BY "itemVersionId", aided, revision DESC) latest), '')
          || ']]', ',')
        FROM "Assignment" a
        WHERE a."caseId" = c.id AND a."submittedAt" IS NOT NULL AND a.purpose <> 'preview'), '')
      || ']]', ',') || ']' AS json
    FROM unnest(${caseIds}::text[]) AS c(id)`;
  return json;
}

async function bringCases(db: Transaction, desk: DeskCalls, studyId: string): Promise<void> {
  const last = await db.case.findFirst({
    where: { studyId },
    orderBy: { number: 'desc' },
    select: { number: true },
  });
  // The desk parses one reply while the database makes the next.
  const handOver = <Reply>(reply: Reply | Promise<Reply>): Promise<Reply> => {
    const pending = Promise.resolve(reply);
    pending.catch(() => {});
    return pending;
  };
  const listings: Promise<string[]>[] = [];
  for (let first = 1; first <= (last?.number ?? 0); first += CASES_PER_LISTING) {
    const lines = await headsFrom(db, studyId, first);
    if (lines) listings.push(handOver(desk.takeHeads(studyId, lines)));
  }
  const changed = (await Promise.all(listings)).flat();
  const taken: Promise<void>[] = [];
  for (let done = 0, count = 4; done < changed.length;) {
    const json = await answersOf(db, changed.slice(done, (done += count)));
    taken.push(handOver(desk.takeAnswers(studyId, json)));
    count = Math.max(1, Math.min(2 * count, Math.floor((count * ANSWER_BYTES_PER_QUERY) / json.length)));
  }
  await Promise.all(taken);
}

/** Brings the desk's copy of a study up to date, and then has it do a task. */
export function withStudy<Result>(
  { analyst, prisma }: App,
  study: Study,
  task: (
    desk: DeskCalls,
    facts: Pick<StudyFacts, 'name' | 'readers' | 'withdrawn'>,
  ) => Result | Promise<Result>,
): Promise<Result> {
  const studyId = study.id;
  return analyst.work(studyId, async (desk) => {
    const versions = (
      await prisma.protocol.findMany({ where: { studyId }, orderBy: { version: 'asc' } })
    ).map(versionOf);
    const protocols = versions.map(({ createdAt, ...version }) => ({
      ...version,
      frozenAt: createdAt.getTime(),
    }));
    // Not awaited before the queries begin, since a new thread takes a while to start.
    await Promise.all([desk.beginRefresh(studyId, protocols), bringCases(prisma, desk, studyId)]);

    const users = await prisma.user.findMany({
      where: { id: { in: await desk.endRefresh(studyId) } },
      orderBy: [{ createdAt: 'asc' }, { name: 'asc' }, { id: 'asc' }],
    });
    const readers = users.map(({ id, name, kind, specialty, seniority, experienceYears }, at) => ({
      id,
      name,
      code: `Reader ${at + 1}`,
      simulated: kind === 'simulated',
      specialty,
      seniority,
      experienceYears,
    }));
    return task(desk, { name: study.name, readers, withdrawn: await withdrawnFrom(prisma, studyId) });
  });
}

/** Loads the large studies that were read most lately, so that after a restart no PI waits for all their reads. */
export async function preloadResults(app: App): Promise<void> {
  const large = await app.prisma.$queryRaw<{ studyId: string }[]>`
    SELECT p."studyId" FROM "Assignment" a JOIN "Protocol" p ON p.id = a."protocolId"
    GROUP BY 1 HAVING count(a."submittedAt") >= ${READS_WORTH_PRELOADING}
    ORDER BY max(a."submittedAt") DESC LIMIT ${PRELOADED_STUDIES}`;
  for (const { studyId } of large) {
    const study = await app.prisma.study.findUniqueOrThrow({ where: { id: studyId } });
    // Working out the overview once also has its code compiled before a PI asks.
    await withStudy(app, study, (desk, facts) =>
      desk.results({ ...facts, studyId, query: {}, metrics: [] }, SECTIONS.overview),
    );
  }
}

/** Each metric's scores as JSON, for the desk to parse. */
export async function storedMetrics(
  db: Transaction,
  studyId: string,
): Promise<[name: string, json: string][]> {
  const metrics: [string, string][] = [];
  for (const { name } of await db.metric.findMany({
    where: { studyId },
    select: { name: true },
    orderBy: { name: 'asc' },
  })) {
    const rows = await db.$queryRaw<{ json: string }[]>`
      SELECT scores::text AS json FROM "Metric" WHERE "studyId" = ${studyId} AND name = ${name}`;
    for (const { json } of rows) metrics.push([name, json]);
  }
  return metrics;
}
