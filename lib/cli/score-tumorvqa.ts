import { Option, type Command } from 'commander';
import type { Statistic } from '@/lib/domain/agreement/statistic';
import { correctLetters } from '@/lib/domain/benchmarks/tumorvqa/answer';
import { TUMOR_FORMS } from '@/lib/domain/benchmarks/tumorvqa/question';
import { chainOf, type ChainRow } from '@/lib/domain/benchmarks/tumorvqa/scoring/chain';
import { tumorMetrics, tumorTallies } from '@/lib/domain/benchmarks/tumorvqa/scoring/metrics';
import { PARSINGS } from '@/lib/domain/benchmarks/tumorvqa/scoring/score';
import { scoreQuestions, type ScoringChoices } from '@/lib/domain/benchmarks/tumorvqa/scoring/score-run';
import { bySubtypeOrder, LEVEL_LABELS, LEVELS } from '@/lib/domain/benchmarks/tumorvqa/subtypes';
import { InputError } from '@/lib/domain/input-error';
import { joinRows } from '@/lib/domain/leaderboard/join';
import { summarise, sumNames, type GroupSummary, type Summary } from '@/lib/domain/leaderboard/summary';
import type { Metric } from '@/lib/domain/leaderboard/tally';
import { questionKeys } from '@/lib/formats/tumorvqa/fields';
import { readPredictionFile } from '@/lib/formats/tumorvqa/read-predictions';
import { readQuestionFile } from '@/lib/formats/tumorvqa/read-questions';
import { readInput } from './events-input';
import { formatTable, printProgress, printResult, type OutputOptions } from './output';

interface ScoreOptions extends OutputOptions, ScoringChoices {
  reference: string;
  predictions: string;
  missing: 'wrong' | 'left-out';
}

const MOST_IDS_SHOWN = 10;

function report(what: string, ids: string[]): void {
  const more = ids.length > MOST_IDS_SHOWN ? ', …' : '';
  if (ids.length > 0)
    printProgress(`${what} (${ids.length}): ${ids.slice(0, MOST_IDS_SHOWN).join(', ')}${more}`);
}

const intervalOf = (statistic: Statistic): [number, number] | null =>
  statistic.estimate === null ? null : statistic.ci;

/** Each defined metric's estimate, with the interval of the accuracy. */
const figuresOf = ({ n, statistics }: Pick<GroupSummary, 'n' | 'statistics'>): object => ({
  ...Object.fromEntries(
    Object.entries(statistics).flatMap(([key, { estimate }]) => (estimate === null ? [] : [[key, estimate]])),
  ),
  n,
  ci: intervalOf(statistics.accuracy),
});

const cellsOf = (statistic: Statistic): string[] => [
  statistic.estimate?.toFixed(4) ?? 'undefined',
  intervalOf(statistic)
    ?.map((bound) => bound.toFixed(4))
    .join(' to ') ?? '',
];

function describe(
  { statistics }: Summary,
  metrics: Metric[],
  subtypes: GroupSummary[],
  chain: ChainRow[],
): string {
  const breaks = chain.map(({ level, n, right, brokeAt }) => [
    LEVEL_LABELS[level],
    n,
    right,
    ...chain.map((row) => brokeAt[row.level] || ''),
  ]);
  return [
    formatTable(
      ['Subtype', 'n', 'Accuracy', '95% interval'],
      subtypes.map((group) => [group.name, group.n, ...cellsOf(group.statistics.accuracy)]),
    ),
    formatTable(['Level', 'n', 'Right', ...chain.map(({ level }) => `Broke at ${level}`)], breaks),
    formatTable(
      ['Metric', 'Estimate', '95% interval'],
      metrics.map(({ key, label }) => [label, ...cellsOf(statistics[key])]),
    ),
  ].join('\n\n');
}

async function run(options: ScoreOptions): Promise<void> {
  const file = await readQuestionFile(await readInput(options.reference), options.reference);
  const { rows, notes } = await readPredictionFile(await readInput(options.predictions), options.predictions);
  const units = file.questions.map((question) => {
    const { row, itemId, imageId, content, detail } = question;
    return {
      ...question,
      id: String(row) + detail.qid,
      keys: questionKeys({ itemId, imageId, qid: detail.qid, question: content.question }),
    };
  });
  const { predictions, unknownIds } = joinRows(rows, units, false);
  if (predictions.size === 0)
    throw new InputError(
      `${options.predictions}: none of its ids is in ${options.reference}, whose first is "${units[0].detail.qid}".`,
    );
  const missingIds = units.filter(({ id }) => !predictions.has(id)).map(({ detail }) => detail.qid);
  const covered = units.filter(({ id }) => options.missing === 'wrong' || predictions.has(id));
  const scores = scoreQuestions(
    covered.map(({ id, imageId, content, answer, detail }) => ({
      reference: {
        content,
        answer,
        letters: correctLetters(content, answer, detail.key),
        scan: imageId || id,
        organs: detail.organs,
      },
      prediction: predictions.get(id) ?? null,
    })),
    options,
  );
  const unscoredIds = covered.filter((_, place) => !scores[place]).map(({ detail }) => detail.qid);
  if (unscoredIds.length === covered.length)
    throw new InputError(
      `${options.reference}: no question has ${options.form === 'choice' ? 'a correct_option' : 'an answer'} to score against.`,
    );
  const tallied = covered.map(({ id, imageId, content }, place) => ({
    id,
    patient: imageId || id,
    tallies: tumorTallies(content, scores[place], options.parsing),
  }));
  const metrics = tumorMetrics(sumNames(tallied));
  const summary = summarise(tallied, metrics);
  const groups = (dimension: string): GroupSummary[] =>
    summary.groups.filter((group) => group.dimension === dimension);
  const subtypes = groups('Subtype').sort((a, b) => bySubtypeOrder(a.name, b.name));
  const levels = LEVELS.flatMap((level) =>
    groups('Level')
      .filter(({ name }) => name === LEVEL_LABELS[level])
      .map((group) => [level, figuresOf(group)]),
  );
  const forms = TUMOR_FORMS.filter((form) => scores.some((score) => score?.form === form));
  const chain = chainOf(summary.sums);

  [...file.notes, ...notes].forEach(printProgress);
  report(
    'Rows of the reference that cannot be used',
    file.skipped.map(({ row, reason }) => `${row} (${reason})`),
  );
  report(`No prediction, so ${options.missing === 'wrong' ? 'counted as wrong' : 'left out'}`, missingIds);
  report('Not in the reference, so not scored', unknownIds);
  report('No usable reference in this form, so not scored', unscoredIds);
  const result = {
    ...figuresOf({ n: summary.sums.n, statistics: summary.statistics }),
    levels: Object.fromEntries(levels),
    subtypes: Object.fromEntries(subtypes.map((group) => [group.name, figuresOf(group)])),
    form: forms.length === 1 ? forms[0] : 'mixed',
    parsing: options.parsing,
    ...{ chain, statistics: summary.statistics, missingIds, unknownIds, unscoredIds },
  };
  printResult(options, result, () => describe(summary, metrics, subtypes, chain));
}

const choice = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices).default(choices[0]);

export function addScoreTumorCommand(score: Command): void {
  score
    .command('tumorvqa')
    .description('score answers to DeepTumorVQA’s questions, by subtype and level')
    .requiredOption(
      '--reference <table>',
      'the questions, as DeepTumorVQA or `deltaread questions` writes them',
    )
    .requiredOption('--predictions <table>', 'rows with qid and raw_output or pred_answer')
    .addOption(choice('--form <form>', 'whether the model had the options', ['auto', ...TUMOR_FORMS]))
    .addOption(
      choice('--parsing <parsing>', '"authors" reads replies as their code does, faults included', PARSINGS),
    )
    .addOption(
      choice('--missing <missing>', 'what becomes of a question without a prediction', ['wrong', 'left-out']),
    )
    .option('--json', 'print JSON')
    .action(run);
}
