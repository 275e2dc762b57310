import { ApiError } from '@/lib/contracts/api-error';
import { releasedCaseSchema, type ReleasedItem } from '@/lib/contracts/release-format';
import { groupBy } from '@/lib/domain/group-by';
import { Pace } from '../curation/pace';
import type { Transaction } from '../db/transaction';
import { withSourceNames } from '../releases/released-cases';
import type { Benchmark, ScoredEntry, Unit } from './benchmark';

export interface ReleaseUnit<Reference = unknown> extends Unit<Reference> {
  /** The pseudonym. */
  patient: string;
}

export interface ReleaseUnits<Reference = unknown> {
  studyId: string;
  releaseId: string;
  units: ReleaseUnit<Reference>[];
  entries: ScoredEntry[];
  /** The same units, with the keys that the imported files' names give them. */
  underSourceNames(): Promise<Unit<Reference>[]>;
}

/** Nothing, where it includes none of the benchmark's own items. */
function scored(row: { caseId: string; case: unknown; items: unknown }): ScoredEntry[] {
  const items = (row.items as ReleasedItem[]).filter(({ isIncluded, model }) => isIncluded && model === null);
  return items.length > 0 ? [{ caseId: row.caseId, case: releasedCaseSchema.parse(row.case), items }] : [];
}

async function entriesOf(db: Transaction, releaseId: string, kinds: string[]): Promise<ScoredEntry[]> {
  const entries: ScoredEntry[] = [];
  const pace = new Pace();
  for (const kind of kinds) {
    for (let after: string | undefined = ''; after !== undefined;) {
      const from: string = after;
      const rows = await pace.step(
        (limit) => db.$queryRaw<{ patient: string; caseId: string; case: unknown; items: ReleasedItem[] }[]>`
          SELECT patient, "caseId", "case", items FROM "ReleaseEntry"
          WHERE "releaseId" = ${releaseId} AND kind = ${kind}::"ItemKind" AND patient > ${from}
          ORDER BY patient FETCH FIRST (${limit}::int) ROWS WITH TIES`,
      );
      entries.push(...rows.flatMap(scored));
      after = rows.at(-1)?.patient;
    }
  }
  return entries.sort((a, b) => a.case.number - b.case.number);
}

/** What a run on a frozen release must answer. The caller has authorised its actor. */
export async function releaseUnits<Reference, Prediction, Detail, Setting>(
  db: Transaction,
  benchmark: Benchmark<Reference, Prediction, Detail, Setting>,
  { studyId, releaseId }: { studyId: string; releaseId: string },
): Promise<ReleaseUnits<Reference>> {
  const release = await db.release.findFirst({ where: { id: releaseId, studyId }, omit: { manifest: true } });
  if (!release) throw new ApiError('notFound', 'There is no such release.');
  if (!release.frozenAt) throw new ApiError('conflict', 'This release is not frozen yet.');
  const setting = (await benchmark.load?.(db, { studyId, releaseId })) as Setting;
  const unitsIn = (all: ScoredEntry[]): ReleaseUnit<Reference>[] =>
    [...groupBy(all, (entry) => entry.case.patientId).values()].flatMap((own) =>
      benchmark.unitsOf(own, setting).map((unit) => ({ ...unit, patient: own[0].case.patient })),
    );
  const entries = await entriesOf(db, releaseId, benchmark.kinds);
  const units = unitsIn(entries);
  if (units.length === 0)
    throw new ApiError(
      'conflict',
      `Release ${release.number} holds no ${benchmark.unitName} of this benchmark.`,
    );

  async function underSourceNames(): Promise<Unit<Reference>[]> {
    const renamed: ScoredEntry[] = [];
    for (const part of inParts(entries)) {
      const cases = await withSourceNames(
        db,
        part.map((entry) => entry.case),
      );
      renamed.push(...part.map((entry, at) => ({ ...entry, case: cases[at] })));
    }
    return unitsIn(renamed);
  }
  return { studyId, releaseId, units, entries, underSourceNames };
}

/** How many of a release's units are in one patient's cases. */
export async function countUnitsOf(
  db: Transaction,
  benchmark: Benchmark,
  of: { studyId: string; releaseId: string; caseIds: string[] },
): Promise<number> {
  const rows = await db.releaseEntry.findMany({
    where: { releaseId: of.releaseId, kind: { in: benchmark.kinds }, caseId: { in: of.caseIds } },
    orderBy: { caseNumber: 'asc' },
  });
  const entries = rows.flatMap(scored);
  return entries.length > 0 ? benchmark.unitsOf(entries, await benchmark.load?.(db, of)).length : 0;
}

const PART_SIZE = 500;

/** Parts small enough for readers' saves to get in between their queries. */
export function* inParts<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += PART_SIZE) yield items.slice(at, at + PART_SIZE);
}
