import { strToU8, zipSync } from 'fflate';
import { joinVotes, NO_VOTE, seatedVotes, voteOf } from '@/lib/domain/benchmarks/spatialvqa/scoring/jury';
import type {
  SpatialDetail,
  SpatialPrediction,
  SpatialReference,
} from '@/lib/domain/benchmarks/spatialvqa/scoring/metrics';
import { groupBy } from '@/lib/domain/group-by';
import { InputError } from '@/lib/domain/input-error';
import type { Judgement } from '@/lib/domain/leaderboard/tally';
import { judgeRecord, predictionLine, readJudgeFile } from '@/lib/formats/spatialvqa/answer-files';
import { writeCsv } from '@/lib/formats/tables/write-csv';
import { unitsIn } from '../leaderboard/run-units';
import { answeredIn } from './run-answers';

const spatialUnits = unitsIn<SpatialReference, SpatialPrediction, SpatialDetail>;

/** A vote for every answer of the run, null where the file has none. */
export async function joinJudgeFile(input: { bytes: Uint8Array; name: string; pages: string[] }): Promise<{
  votes: (Pick<Judgement, 'value' | 'note'> & { predictionId: string })[];
  joined: number;
  unused: number;
}> {
  const units = spatialUnits(input.pages);
  const { joined, unused } = joinVotes(units.map(answeredIn), await readJudgeFile(input.bytes, input.name));
  if (!joined.some(Boolean))
    throw new InputError(
      `${input.name}: none of its rows has the question, answer and prediction of one of this run’s.`,
    );
  const votes = joined.map((vote, at) => ({
    predictionId: units[at].predictionId,
    value: !vote || vote.isCorrect === null ? null : Number(vote.isCorrect),
    note: vote?.reason ?? NO_VOTE,
  }));
  return { votes, joined: joined.filter(Boolean).length, unused };
}

const slug = (name: string): string =>
  name
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('_')
    .slice(0, 60) ?? 'unnamed';

export async function writeRunFiles({
  model,
  pages,
}: {
  model: string;
  pages: string[];
}): Promise<Uint8Array> {
  const units = spatialUnits(pages);
  const votes = units.flatMap((unit) => seatedVotes(unit.judgements).map((vote) => ({ unit, vote })));
  const judges = [...groupBy(votes, ({ vote }) => vote.judge)].map(([judge, own], at) => {
    const records = own.map(({ unit, vote }) =>
      judgeRecord({ ...answeredIn(unit), isCorrect: voteOf(vote), reason: vote.note }),
    );
    return [`${slug(model)}_${at + 1}_${slug(judge)}_eval.json`, `[\n${records.join(',\n')}\n]\n`];
  });
  // The authors round the share of votes down, to 0.33 and 0.66.
  const matrix = units.map(({ reference, judgements }) => {
    const cast = seatedVotes(judgements).map(voteOf);
    const hundredths = Math.floor((100 * cast.filter(Boolean).length) / cast.length);
    return [reference.questionId, cast.length > 0 ? (hundredths / 100).toFixed(2) : ''];
  });
  const files = [
    [
      `${slug(model)}_predictions_full.jsonl`,
      units.map((unit) => `${predictionLine(answeredIn(unit))}\n`).join(''),
    ],
    ...judges,
    ['correctness_matrix.csv', writeCsv(['question_id', model], matrix).slice(1)],
  ];
  return zipSync(Object.fromEntries(files.map(([name, text]) => [name, strToU8(text)])));
}
