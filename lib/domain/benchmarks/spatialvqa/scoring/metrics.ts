import { ratio, type Judgement, type Metric, type Sums, type Tally } from '@/lib/domain/leaderboard/tally';
import { bleu } from '@/lib/domain/text-metrics/bleu';
import { splitAtSpaces } from '@/lib/domain/text-metrics/white-space';
import type { Ruling } from '../judge/built-in-judge';
import type { SpatialQuestion } from '../question';
import { isMajority, physiciansVote, seatedVotes, voteOf } from './jury';
import type { TextScores } from './text-scores';

export interface SpatialReference extends SpatialQuestion {
  answer: string;
  /** The volume's name in the release. */
  volume: string;
  /** `volume::position`, as in the authors' derived files. */
  questionId: string;
}

export interface SpatialPrediction {
  text: string;
}

export interface SpatialDetail {
  text: TextScores | null;
  /** Null where the built-in judge was not asked. */
  builtIn: Ruling | null;
}

export interface SpatialUnit {
  reference: Pick<SpatialReference, 'answer' | 'categories'>;
  prediction: SpatialPrediction | null;
  detail: SpatialDetail;
}

export const CATEGORY = 'Category';
const JUDGE = 'judge:';
const MEANS = { rouge1: 'ROUGE-1', rouge2: 'ROUGE-2', rougeL: 'ROUGE-L', meteor: 'METEOR' } as const;

/** The most words in each band of answer lengths. */
const LENGTH_BANDS = [0, 2, 5, 10, 20, 40, Infinity];
export const LENGTH_LABELS = [
  'Empty',
  '1–2 words',
  '3–5 words',
  '6–10 words',
  '11–20 words',
  '21–40 words',
  'Over 40 words',
];
const bandOf = (text: string): number => LENGTH_BANDS.findIndex((most) => splitAtSpaces(text).length <= most);
export const lengthSum = (of: 'reference' | 'prediction', band: number): string => `length:${of}:${band}`;

function textSums({ bleu: counts, sbert, ...means }: TextScores): Sums {
  return {
    texts: 1,
    ...means,
    ...(sbert !== null && { encoded: 1, sbert }),
    referenceTokens: counts.referenceLength,
    ...Object.fromEntries(counts.matched.map((count, at) => [`matched${at + 1}`, count])),
    ...Object.fromEntries(counts.predicted.map((count, at) => [`predicted${at + 1}`, count])),
  };
}

export function tallyOf(
  { reference, prediction, detail }: SpatialUnit,
  judgements: readonly Judgement[],
): Tally {
  const judges = seatedVotes(judgements);
  const isRight = judges.length > 0 ? isMajority(judges.map(voteOf)) : detail.builtIn?.isCorrect === true;
  const physicians = physiciansVote(judgements);
  const band = bandOf(prediction?.text ?? '');
  return {
    sums: {
      answers: 1,
      reviewed: Number(physicians ?? isRight),
      ...(judges.length > 0 && { judged: 1, jury: Number(isRight) }),
      ...(physicians !== null && { byPhysicians: 1 }),
      ...(detail.builtIn && {
        ruled: 1,
        builtIn: Number(detail.builtIn.isCorrect === true),
        abstained: Number(detail.builtIn.isCorrect === null),
      }),
      ...Object.fromEntries(judges.map((each) => [JUDGE + each.judge, Number(voteOf(each) === true)])),
      ...(detail.text && textSums(detail.text)),
      [lengthSum('reference', bandOf(reference.answer))]: 1,
      [lengthSum('prediction', band)]: 1,
    },
    groups: { [CATEGORY]: reference.categories, 'Answer length': [LENGTH_LABELS[band]] },
  };
}

export const judgesIn = (sums: string[]): string[] =>
  sums.flatMap((name) => (name.startsWith(JUDGE) ? name.slice(JUDGE.length) : [])).sort();

const NO_TEXT = 'Every prediction is empty.';
const NO_JUDGE = 'The run has no judge yet.';
const ORDERS = [1, 2, 3, 4];

export function spatialMetrics(sums: string[]): Metric[] {
  const share = (key: string, label: string, whole: string, more?: Partial<Metric>): Metric => ({
    key,
    label,
    of: ratio(key, whole),
    reason: whole === 'texts' ? NO_TEXT : NO_JUDGE,
    ...more,
  });
  // The first metric orders a run's answers, so it is one that the run has.
  const [jury, hasJury] = [share('jury', 'Jury accuracy', 'judged'), sums.includes('judged')];
  return [
    ...(hasJury ? [jury] : []),
    ...(sums.includes('ruled')
      ? [
          share('builtIn', 'Built-in judge', 'ruled'),
          share('abstained', 'Built-in judge abstained', 'ruled', { isMinor: true, lowerIsBetter: true }),
        ]
      : []),
    ...(hasJury ? [] : [jury]),
    ...(sums.includes('byPhysicians') ? [share('reviewed', 'With physicians’ votes', 'answers')] : []),
    ...judgesIn(sums).map((name) =>
      share(JUDGE + name, `Judge: ${name}`, 'judged', { isMinor: true, isOverallOnly: true }),
    ),
    {
      key: 'bleu',
      label: 'BLEU',
      range: [0, 100],
      reason: NO_TEXT,
      of: (sum) =>
        sum('texts') === 0
          ? NaN
          : bleu({
              matched: ORDERS.map((order) => sum(`matched${order}`)),
              predicted: ORDERS.map((order) => sum(`predicted${order}`)),
              referenceLength: sum('referenceTokens'),
            }),
    },
    ...Object.entries(MEANS).map(([key, label]) => share(key, label, 'texts', { isMinor: /\d/.test(key) })),
    ...(sums.includes('encoded')
      ? [share('sbert', 'SBERT', 'encoded', { range: [-1, 1], reason: NO_TEXT })]
      : []),
  ];
}
