import { categoriesOf } from '@/lib/domain/benchmarks/spatialvqa/categories';
import { judgeBuiltIn } from '@/lib/domain/benchmarks/spatialvqa/judge/built-in-judge';
import type { SpatialCategory } from '@/lib/domain/benchmarks/spatialvqa/question';
import { joinVotes } from '@/lib/domain/benchmarks/spatialvqa/scoring/jury';
import { CATEGORY, spatialMetrics, tallyOf } from '@/lib/domain/benchmarks/spatialvqa/scoring/metrics';
import { textScores } from '@/lib/domain/benchmarks/spatialvqa/scoring/text-scores';
import { ctRateExam } from '@/lib/domain/cohort/scan-names';
import type { Encoder } from '@/lib/domain/encoders/encoder';
import { groupBy } from '@/lib/domain/group-by';
import { InputError, isInputError } from '@/lib/domain/input-error';
import { summarise, sumNames, type Summary } from '@/lib/domain/leaderboard/summary';
import type { Judgement, Metric } from '@/lib/domain/leaderboard/tally';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import {
  questionKey,
  readJudgeFile,
  readPredictionFile,
  readQuestionFile,
  type AnswerRow,
} from '@/lib/formats/spatialvqa/answer-files';
import { openWordNet } from '@/lib/server/spatialvqa/wordnet-file';
import { openLexicon, readInput, type TextOptions } from './events-input';
import { formatTable, printProgress, printResult } from './output';

export interface SpatialOptions extends TextOptions {
  predictions: string;
  verdicts?: string[];
  questions?: string;
  encoder?: string;
  sbert: boolean;
  builtInJudge?: boolean;
  keepCase?: boolean;
  keepEmpty?: boolean;
}

async function encoderFor({ sbert, encoder }: SpatialOptions): Promise<Encoder | null> {
  try {
    if (!sbert) throw new InputError('It was left out with --no-sbert.');
    const { encoderFrom, DEFAULT_ENCODER } = await import('@/lib/server/encoders/open-encoder');
    return await encoderFrom(encoder ?? DEFAULT_ENCODER);
  } catch (error) {
    if (!isInputError(error) || (sbert && encoder)) throw error;
    printProgress(`No SBERT. ${error.message}`);
    return null;
  }
}

/** A few predictions are encoded at once, and need no word of progress. */
function inTenths(predictions: number): (fraction: number) => void {
  let tenths = 0;
  return (fraction) => {
    if (predictions >= 200 && Math.floor(10 * fraction) > tenths) printProgress(`SBERT: ${10 * ++tenths}%`);
  };
}

async function votesOn(rows: AnswerRow[], files: string[]): Promise<Judgement[][]> {
  const judgements = rows.map((): Judgement[] => []);
  if (files.length === 0) printProgress('No jury: give each judge’s file with --verdicts.');
  for (const [place, file] of files.entries()) {
    const { joined, unused } = joinVotes(rows, await readJudgeFile(await readInput(file), file));
    if (!joined.some(Boolean))
      throw new InputError(
        `${file}: none of its rows has the question, answer and prediction of a row of the predictions.`,
      );
    const lacking = joined.filter((vote) => (vote?.isCorrect ?? null) === null).length;
    if (lacking > 0) printProgress(`${file}: missing or null votes, which count as wrong: ${lacking}.`);
    if (unused > 0) printProgress(`${file}: votes that fit no prediction: ${unused}.`);
    const judge = files.indexOf(file) === place ? file : `${file} (${place + 1})`;
    joined.forEach((vote, at) =>
      judgements[at].push({
        part: '',
        judge,
        isPerson: false,
        value: Number(vote?.isCorrect ?? false),
        note: '',
      }),
    );
  }
  return judgements;
}

async function categoriesFor(
  rows: AnswerRow[],
  file: string | undefined,
  lexicon: Lexicon,
): Promise<{ source: string; lists: SpatialCategory[][] }> {
  if (file) {
    const questions = (await readQuestionFile(await readInput(file), file)).rows;
    const own = groupBy(questions, ({ volume, question, answer }) => questionKey(volume, question, answer));
    const anywhere = groupBy(questions, ({ question, answer }) => questionKey(question, answer));
    const found = rows.map(
      ({ volume, question, answer }) =>
        own.get(questionKey(volume, question, answer)) ?? anywhere.get(questionKey(question, answer)),
    );
    const unknown = found.filter((list) => !list).length;
    if (unknown > 0)
      printProgress(`${file}: predictions whose question it lacks, and which have no category: ${unknown}.`);
    return { source: 'questions', lists: found.map((list) => list?.[0].categories ?? []) };
  }
  if (rows.some(({ categories }) => categories.length > 0))
    return { source: 'predictions', lists: rows.map(({ categories }) => categories) };
  printProgress('The categories were assigned by rule. Give the question file with --questions for its own.');
  return {
    source: 'rules',
    lists: rows.map(({ question, answer }) => categoriesOf(question, answer, lexicon)),
  };
}

function describe({ statistics, groups, sums }: Summary, metrics: Metric[], n: number): string {
  const shown = metrics.filter(({ key, isMinor }) => !isMinor && statistics[key].estimate !== null);
  const rows = metrics.map(({ key, label }) => {
    const found = statistics[key];
    if (found.estimate === null) return [label, 'undefined', found.reason];
    return [label, found.estimate.toFixed(4), found.ci?.map((bound) => bound.toFixed(4)).join(' to ') ?? ''];
  });
  const categories = groups.map((group) => [
    group.name,
    group.n,
    ...shown.map(({ key }) => group.statistics[key].estimate?.toFixed(4) ?? ''),
  ]);
  return [
    formatTable(['Metric', 'Estimate', '95% interval'], rows),
    formatTable([CATEGORY, 'n', ...shown.map(({ label }) => label)], categories),
    `Predictions: ${n}. In the text metrics: ${sums.texts ?? 0}.`,
  ].join('\n\n');
}

export async function scoreSpatial(options: SpatialOptions): Promise<void> {
  const { predictions: file, verdicts = [] } = options;
  const lexicon = await openLexicon(options);
  const { rows, notes } = await readPredictionFile(await readInput(file), file, true);
  if (rows.length === 0) throw new InputError(`${file}: it holds no prediction.`);
  notes.forEach(printProgress);
  const judgements = await votesOn(rows, verdicts);
  const categories = await categoriesFor(rows, options.questions, lexicon);
  const settings = { lowerCase: !options.keepCase, dropEmpty: !options.keepEmpty };
  const texts = await textScores(rows, settings, {
    wordNet: openWordNet(),
    encoder: await encoderFor(options),
    progress: inTenths(rows.length),
  });
  const dropped = texts.filter((text) => !text).length;
  if (dropped > 0)
    printProgress(`Left out of the text metrics, for an empty prediction or answer: ${dropped}.`);

  const units = rows.map((row, at) => {
    const reference = { answer: row.answer, categories: categories.lists[at] };
    const detail = { text: texts[at], builtIn: options.builtInJudge ? judgeBuiltIn(row, lexicon) : null };
    const { sums } = tallyOf({ reference, prediction: { text: row.prediction }, detail }, judgements[at]);
    const patient = ctRateExam(`${row.volume}.nii.gz`)?.patient ?? (row.volume || row.place);
    return { id: row.place, patient, tallies: [{ sums, groups: { [CATEGORY]: reference.categories } }] };
  });
  const metrics = spatialMetrics(sumNames(units));
  const summary = summarise(units, metrics);
  const estimates = (statistics: Summary['statistics']): Record<string, number | null> => ({
    sbert: null,
    ...Object.fromEntries(
      metrics.flatMap(({ key, isOverallOnly }) => (isOverallOnly ? [] : [[key, statistics[key].estimate]])),
    ),
  });
  const result = {
    n: rows.length,
    ...estimates(summary.statistics),
    nText: rows.length - dropped,
    judges: Object.fromEntries(
      judgements[0].map(({ judge }) => [judge, summary.statistics[`judge:${judge}`].estimate]),
    ),
    categories: Object.fromEntries(
      summary.groups.map(({ name, n, statistics }) => [name, { n, ...estimates(statistics) }]),
    ),
    categoriesFrom: categories.source,
    settings,
    statistics: summary.statistics,
  };
  printResult(options, result, () => describe(summary, metrics, rows.length));
}
