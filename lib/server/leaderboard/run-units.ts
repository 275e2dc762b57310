import type { StoredPrediction } from '@/lib/contracts/run-format';
import type { Judgement, Tally } from '@/lib/domain/leaderboard/tally';
import { Pace } from '../curation/pace';
import type { Transaction } from '../db/transaction';

/** One unit of a run, as it is stored. */
export interface RunUnit<Reference = unknown, Prediction = unknown, Detail = unknown> {
  predictionId: string;
  unitId: string;
  caseId: string;
  /** Empty but in a row of readers. */
  readerId: string;
  position: number;
  name: string;
  patient: string;
  reference: Reference;
  prediction: Prediction | null;
  failure: string | null;
  /** Null until the run has been scored, like `tallies`. */
  detail: Detail | null;
  tallies: Tally[] | null;
  /** Oldest first. */
  judgements: Judgement[];
  trace: StoredPrediction['trace'];
}

/** Pages of JSON text, each a list of `RunUnit`, so that the server's own thread need not parse a large run. */
export async function* runPages(db: Transaction, runId: string, withTraces = false): AsyncGenerator<string> {
  const pace = new Pace();
  for (let after = -1; ;) {
    const from = after;
    const [{ page, last }] = await pace.step(
      (limit) => db.$queryRaw<{ page: string | null; last: number | null }[]>`
        SELECT max(position) AS last, json_agg(json_build_object(
          'predictionId', id, 'unitId', "unitId", 'caseId', "caseId", 'readerId', "readerId", 'position', position,
          'name', unit -> 'name', 'patient', unit -> 'patient',
          'reference', unit -> 'reference', 'prediction', content -> 'value', 'failure', content -> 'failure',
          'detail', detail -> 'value', 'tallies', tallies -> 'value',
          'trace', CASE WHEN ${withTraces} THEN content -> 'trace' END,
          'judgements', (
            SELECT coalesce(json_agg(json_build_object(
              'part', part, 'judge', judge, 'isPerson', "isPerson", 'isBlind', "isBlind", 'value', value, 'note', note)
              ORDER BY "updatedAt", judge), '[]')
            FROM "Judgement" WHERE "predictionId" = p.id)) ORDER BY position)::text AS page
        FROM (
          SELECT * FROM "Prediction" WHERE "runId" = ${runId} AND position > ${from}
          ORDER BY position LIMIT ${limit}) p`,
    );
    if (page === null || last === null) return;
    yield page;
    after = last;
  }
}

export async function allPages(db: Transaction, runId: string, withTraces = false): Promise<string[]> {
  const pages = [];
  for await (const page of runPages(db, runId, withTraces)) pages.push(page);
  return pages;
}

export const unitsIn = <Reference, Prediction, Detail>(
  pages: string[],
): RunUnit<Reference, Prediction, Detail>[] =>
  pages.flatMap((page) => JSON.parse(page) as RunUnit<Reference, Prediction, Detail>[]);

/** All of a run's units, in the release's order. */
export const runUnits = async <Reference, Prediction, Detail>(
  db: Transaction,
  runId: string,
): Promise<RunUnit<Reference, Prediction, Detail>[]> => unitsIn(await allPages(db, runId));
