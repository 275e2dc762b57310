import { ApiError } from '@/lib/contracts/api-error';
import { tumorApi, type TumorOverview } from '@/lib/contracts/tumorvqa';
import { bySubtypeOrder } from '@/lib/domain/benchmarks/tumorvqa/subtypes';
import {
  THRESHOLD_KEYS,
  thresholdFaults,
  thresholdOf,
  sourceOf,
} from '@/lib/domain/benchmarks/tumorvqa/thresholds';
import { audit } from '../audit';
import { requirePi } from '../auth/permissions';
import { Pace } from '../curation/pace';
import { casesAfter } from '../curation/scope';
import { lockStudy, type Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { changeSettings, tumorSettings } from './settings';
import { DERIVED, markStaleByThresholds } from './stale';

type Counted = TumorOverview['subtypes'][number];

/** A study's cases a few at a time, with each step's work short enough for readers' saves to get in between. */
export async function* overCases<Result>(
  db: Transaction,
  studyId: string,
  work: (caseIds: string[]) => Promise<Result>,
): AsyncGenerator<Result> {
  const pace = new Pace();
  for (let after: number | undefined = 0; after !== undefined;) {
    const from: number = after;
    const [last, result] = await pace.step(async (limit) => {
      const cases = await casesAfter(db, { studyId, annotatorId: null }, from, limit);
      return [cases.at(limit - 1)?.number, await work(cases.map(({ caseId }) => caseId))] as const;
    });
    yield result;
    after = last;
  }
}

const countIn = (db: Transaction, caseIds: string[]): Promise<Counted[]> => db.$queryRaw`
  SELECT v.content ->> 'subtype' AS subtype, min(v.content ->> 'level') AS level,
    count(*) FILTER (WHERE starts_with("importKey", ${DERIVED}))::int AS derived,
    count(*) FILTER (WHERE NOT starts_with("importKey", ${DERIVED}))::int AS imported,
    count(*) FILTER (WHERE validity = 'stale')::int AS stale,
    count(*) FILTER (WHERE cardinality(array_remove(flags, 'stale')) > 0)::int AS flagged
  FROM unnest(${caseIds}::text[]) c(id),
    LATERAL (SELECT id, kind, "importKey", validity, flags FROM "Item" WHERE "caseId" = c.id OFFSET 0) i,
    LATERAL (SELECT content FROM "ItemVersion" WHERE "itemId" = i.id AND version = 1 OFFSET 0) v
  WHERE i.kind = 'tumorvqa' AND validity <> 'retired' GROUP BY 1`;

export const getTumorOverview = defineUseCase(tumorApi.overview, async ({ prisma }, actor, { studyId }) => {
  await requirePi(prisma, actor, studyId);
  const totals = new Map<string, Counted>();
  for await (const rows of overCases(prisma, studyId, (caseIds) => countIn(prisma, caseIds))) {
    for (const row of rows) {
      const before = totals.get(row.subtype);
      for (const key of ['derived', 'imported', 'stale', 'flagged'] as const) row[key] += before?.[key] ?? 0;
      totals.set(row.subtype, row);
    }
  }
  const [{ casesWithMasks }] = await prisma.$queryRaw<{ casesWithMasks: number }[]>`
    SELECT count(*)::int AS "casesWithMasks" FROM "Case" c WHERE "studyId" = ${studyId}
      AND EXISTS (SELECT 1 FROM "MaskSet" WHERE kind = 'reference' AND "scanId" IN (c."baselineId", c."followupId"))`;
  const subtypes = [...totals.values()].sort((a, b) => bySubtypeOrder(a.subtype, b.subtype));
  return { casesWithMasks, subtypes, ...(await tumorSettings(prisma, studyId)) };
});

export const setThresholds = defineUseCase(
  tumorApi.setThresholds,
  async ({ prisma }, actor, { studyId, thresholds }) => {
    await requirePi(prisma, actor, studyId);
    const faults = thresholdFaults(thresholds);
    if (faults.length > 0) throw new ApiError('invalid', faults.join(' '));
    return prisma.$transaction(async (tx) => {
      await lockStudy(tx, studyId);
      const before = (await tumorSettings(tx, studyId)).thresholds;
      // A trace quotes the source too.
      const keys = THRESHOLD_KEYS.filter((key) =>
        [thresholdOf, sourceOf].some((of) => of(key, before) !== of(key, thresholds)),
      );
      if (keys.length === 0) return { madeStale: 0 };
      await changeSettings(tx, studyId, { thresholds });
      const madeStale = await markStaleByThresholds(tx, studyId, keys);
      const changed = keys.map(
        (key) => `${key} ${thresholdOf(key, before)} to ${thresholdOf(key, thresholds)}`,
      );
      await audit(tx, actor, {
        action: 'thresholds.change',
        subjectId: studyId,
        studyId,
        detail: { changed, madeStale },
      });
      return { madeStale };
    });
  },
);
