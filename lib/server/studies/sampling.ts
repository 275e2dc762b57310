import { itemContentSchema } from '@/lib/contracts/items';
import { plantedErrorSchema } from '@/lib/contracts/protocol';
import type { ChangeType } from '@/lib/domain/benchmarks/delta/change-event';
import { daysBetween } from '@/lib/domain/dates';
import type { Purpose } from '@/lib/domain/study/design';
import { inOrderOf, lot } from '@/lib/domain/study/draw';
import { plantErrors, type Bed } from '@/lib/domain/study/plant';
import type { PlantedError } from '@/lib/domain/study/planted';
import { kindsRead } from '@/lib/domain/study/protocol';
import { drawSample, unfitness, type Candidate, type Sample } from '@/lib/domain/study/sample';
import type { Setup } from '@/lib/domain/study/templates';
import { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';

interface StoredCandidate extends Candidate {
  id: string;
  /** No reader has opened it. */
  isUnseen: boolean;
  planted: PlantedError | null;
}

interface Row extends Omit<StoredCandidate, 'intervalDays' | 'settled' | 'planted' | 'changeTypes'> {
  baselineDate: string | null;
  followupDate: string | null;
  changeTypes: ChangeType[] | null;
  sampledAs: Purpose | null;
  goldAs: Purpose | null;
  planted: unknown;
}

export async function loadCandidates(
  db: Transaction,
  studyId: string,
  setup: Setup,
): Promise<StoredCandidate[]> {
  const { protocol, design } = setup;
  const changeTypes = Prisma.sql`(
    SELECT jsonb_path_query_array(v.content, '$.events[*].type') FROM "Item" i JOIN "ItemVersion" v ON v."itemId" = i.id
    WHERE i."caseId" = c.id AND i.kind = 'events' AND i.source IS NULL ORDER BY v.version DESC LIMIT 1)`;
  const rows = await db.$queryRaw<Row[]>`
    SELECT c.id, c.number, c."patientId", p.split, b.facts->>'date' AS "baselineDate", f.facts->>'date' AS "followupDate",
      coalesce(b.id, f.id) IS NOT NULL AS "hasScans", s.purpose::text AS "sampledAs", s.planted, g.purpose::text AS "goldAs",
      ${design.stratifyBy === 'changeType' ? changeTypes : Prisma.sql`NULL`} AS "changeTypes",
      (SELECT CASE e.labels->>${design.strataLabel}::text WHEN '1' THEN true WHEN '0' THEN false END
        FROM "Exam" e WHERE e.id = c."followupExamId") AS "hasLabel",
      EXISTS (
        SELECT 1 FROM "Item" i WHERE i."caseId" = c.id AND i.kind::text = ANY(${kindsRead(protocol, design.role)}::text[])
          AND (i.kind NOT IN ('report', 'events') OR (i.source IS NULL) = ${design.sources === 'benchmark'})
          AND (i.curation <> 'rejected' OR ${design.role === 'annotator'})) AS "hasItems",
      NOT EXISTS (
        SELECT 1 FROM "Assignment" a WHERE a."caseId" = c.id AND a.role = ${design.role}::"Role"
          AND coalesce(a."openedAt", a."startedAt") IS NOT NULL) AS "isUnseen"
    FROM "Case" c
    JOIN "Patient" p ON p.id = c."patientId"
    LEFT JOIN "Scan" b ON b.id = c."baselineId"
    LEFT JOIN "Scan" f ON f.id = c."followupId"
    LEFT JOIN "SampledCase" s ON s."caseId" = c.id
    LEFT JOIN "GoldCase" g ON g."caseId" = c.id
    WHERE c."studyId" = ${studyId} ORDER BY c.number`;
  return rows.map(({ baselineDate, followupDate, sampledAs, goldAs, ...row }) => {
    const kept = row.isUnseen ? null : sampledAs;
    return {
      ...row,
      changeTypes: row.changeTypes ?? [],
      intervalDays: baselineDate && followupDate ? daysBetween(baselineDate, followupDate) : null,
      settled: design.role === 'physician' ? (kept ?? goldAs) : kept === 'main' ? kept : null,
      planted: kept === 'planted' ? plantedErrorSchema.parse(row.planted) : null,
    };
  });
}

async function loadBeds(db: Transaction, { protocol }: Setup, cases: StoredCandidate[]): Promise<Bed[]> {
  const items = await db.item.findMany({
    where: {
      caseId: { in: cases.map(({ id }) => id) },
      source: null,
      kind: { in: protocol.kinds.filter((kind) => kind === 'report' || kind === 'events') },
    },
    include: { versions: { orderBy: { version: 'desc' }, take: 1 } },
  });
  const beds = new Map(
    cases.map(({ id, number }): [string, Bed] => [id, { number, report: null, events: null }]),
  );
  for (const { caseId, versions } of items) {
    const [bed, { id }, content] = [
      beds.get(caseId),
      versions[0],
      itemContentSchema.parse(versions[0].content),
    ];
    if (bed && content.kind === 'report') bed.report = { id, content };
    if (bed && content.kind === 'events') bed.events = { id, content };
  }
  return [...beds.values()];
}

/** Not every text offers a place for an error, so this many are tried for each. */
const BEDS_PER_ERROR = 10;

export interface DrawnSample extends Pick<Sample, 'flow'> {
  cases: (Sample['cases'][number] & { id: string; planted: PlantedError | null })[];
}

/** A case that a reader has opened keeps the part that it had. */
export async function sampleStudy(db: Transaction, studyId: string, setup: Setup): Promise<DrawnSample> {
  const { design } = setup;
  const candidates = await loadCandidates(db, studyId, setup);
  const wanted = design.planted - candidates.filter(({ settled }) => settled === 'planted').length;
  const free = candidates.filter((one) => one.isUnseen && !one.settled && !unfitness(design, one));
  const tried = inOrderOf(free, ({ number }) => lot(design.seed, 'bed', number)).slice(
    0,
    50 + wanted * BEDS_PER_ERROR,
  );
  const beds = wanted > 0 ? await loadBeds(db, setup, tried) : [];
  const errors = plantErrors(design.seed, beds, design.plantKinds, wanted);
  const { cases, flow } = drawSample(
    design,
    candidates.map((one) => (errors.has(one.number) ? { ...one, settled: 'planted' } : one)),
  );
  const drawn = new Map(cases.map((one) => [one.number, one]));
  return {
    flow,
    cases: candidates.flatMap(({ id, number, planted }) => {
      const one = drawn.get(number);
      return one ? { ...one, id, planted: errors.get(number) ?? planted } : [];
    }),
  };
}
