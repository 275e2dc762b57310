import type { Command } from 'commander';
import { NULL_ANSWER } from '@/lib/domain/benchmarks/finebench/credit';
import { FINEBENCH_VERSIONS } from '@/lib/domain/benchmarks/finebench/detail';
import { FINEBENCH_METRICS, talliesOf } from '@/lib/domain/benchmarks/finebench/metrics';
import { meanCredit, scoreReport, type Check } from '@/lib/domain/benchmarks/finebench/score-report';
import { InputError } from '@/lib/domain/input-error';
import { summarise, type Summary } from '@/lib/domain/leaderboard/summary';
import { questionsIn } from '@/lib/formats/finebench/question-rows';
import { joinKey, reportsIn } from '@/lib/formats/finebench/report-rows';
import { engineLine, lexiconOption, openLexicon, openTable } from './events-input';
import { openSchema, schemaOption, type SchemaOptions } from './finebench';
import { formatTable, printProgress, printResult } from './output';
import { idLine } from './score-delta';

interface ScoreOptions extends SchemaOptions {
  reference: string;
  predictions: string;
  questions?: string;
  cases?: boolean;
}

const lineOf = ({ expected, answer, credit, ...rest }: Check) => ({
  ...rest,
  expected,
  answer: answer ?? NULL_ANSWER,
  score: credit,
});

const shown = (estimate: number | null): string => estimate?.toFixed(4) ?? '';

function describe({ statistics, groups }: Summary): string {
  const metrics = FINEBENCH_METRICS.map(({ key, label }) => {
    const found = statistics[key];
    return found.estimate === null
      ? [label, 'undefined', found.reason]
      : [label, shown(found.estimate), found.ci?.map(shown).join(' to ') ?? ''];
  });
  const by = (title: string): string =>
    formatTable(
      [title, 'Credit per question', 'Credit per claim'],
      groups
        .filter(({ dimension }) => dimension === title)
        .map(({ name, statistics: own }) => [
          name,
          shown(own.perQuestion.estimate),
          shown(own.perClaim.estimate),
        ]),
    );
  return [by('Finding'), by('Attribute'), formatTable(['Metric', 'Estimate', '95% interval'], metrics)].join(
    '\n\n',
  );
}

async function run(options: ScoreOptions): Promise<void> {
  const [lexicon, schema] = [await openLexicon(options), await openSchema(options)];
  const tables = [await openTable(options.reference), await openTable(options.predictions)];
  const [references, predictions] = tables.map(reportsIn);
  const [known, given] = [references, predictions].map(
    (rows) => new Map(rows.map((row) => [joinKey(row.id), row])),
  );
  const requireShared = (file: string, ids: string[]): void => {
    if (ids.some((id) => known.has(joinKey(id)))) return;
    throw new InputError(
      `${file}: none of its ids, such as "${ids.at(0) ?? ''}", is in ${options.reference}, whose ids are like "${references[0].id}".`,
    );
  };
  requireShared(
    options.predictions,
    predictions.map(({ id }) => id),
  );
  const questions = options.questions ? questionsIn(await openTable(options.questions)) : null;
  if (options.questions && questions) requireShared(options.questions, [...questions.keys()]);

  const scored = references.map(({ id, patient, report }) => {
    const texts = {
      reference: report,
      candidate: given.get(joinKey(id))?.report ?? null,
      questions: questions ? (questions.get(joinKey(id)) ?? []) : undefined,
    };
    return { id, patient, ...scoreReport(texts, schema, lexicon) };
  });
  const ids = {
    missingIds: references.flatMap(({ id }) => (given.has(joinKey(id)) ? [] : id)),
    emptyIds: predictions.flatMap(({ id, report }) => (report || !known.has(joinKey(id)) ? [] : id)),
    unknownIds: predictions.flatMap(({ id }) => (known.has(joinKey(id)) ? [] : id)),
    idsWithoutQuestions: scored.flatMap(({ id, answers }) => (answers.length > 0 ? [] : id)),
  };
  [
    ...tables.flatMap(({ notes }) => notes),
    ...idLine('No prediction, so scored 0', ids.missingIds),
    ...idLine('Empty prediction, so scored 0', ids.emptyIds),
    ...idLine('Not in the reference, so not scored', ids.unknownIds),
    ...idLine(
      'Questions of no reference report, so not asked',
      [...(questions?.keys() ?? [])].filter((key) => !known.has(key)),
    ),
    ...idLine('No question to ask, so counted only in precision', ids.idsWithoutQuestions),
  ].forEach(printProgress);

  const summary = summarise(
    scored.map((one) => ({ ...one, tallies: talliesOf(one) })),
    FINEBENCH_METRICS,
  );
  const { name, version } = lexicon.data;
  const engine = { name: 'finebench-score', version: FINEBENCH_VERSIONS.score, lexicon: { name, version } };
  const reports = scored.map(({ id, answers, claims, rougeL }) => ({
    id,
    score: meanCredit(answers),
    precision: meanCredit(claims),
    rougeL,
    answers: answers.map(lineOf),
    claims: claims.map(lineOf),
  }));
  const estimates = Object.fromEntries(
    FINEBENCH_METRICS.map(({ key }) => [key, summary.statistics[key].estimate]),
  );
  const { statistics, groups } = summary;
  printResult(
    options,
    { ...estimates, n: reports.length, statistics, groups, ...ids, engine, reports },
    () => {
      const lost = reports.flatMap(({ id, answers, claims }) => [
        ...answers
          .filter(({ score }) => score < 1)
          .map((line) => [id, line.question, line.expected, line.answer, line.score]),
        ...claims
          .filter(({ answer }) => answer === NULL_ANSWER)
          .map((line) => [id, line.question, line.answer, line.expected, 'invented']),
      ]);
      const cases = options.cases
        ? [formatTable(['Report', 'Question', 'Reference', 'Prediction', 'Score'], lost)]
        : [];
      return [
        ...cases,
        describe(summary),
        `Reports: ${reports.length}. Scored by ${engineLine(engine)}.`,
      ].join('\n\n');
    },
  );
}

export function addScoreFineBenchCommand(score: Command): void {
  score
    .command('finebench')
    .description("score reports by their findings' attributes, as CT-FineBench does")
    .requiredOption('--reference <table>', "the columns id and text, or CT-RATE's own")
    .requiredOption('--predictions <table>', "the model's reports, in the same form")
    .option('--questions <table>', "a release's questions; without it they are built from the reference")
    .option('--cases', 'also list each wrong, missing and invented fact')
    .addOption(schemaOption())
    .addOption(lexiconOption())
    .option('--json', 'print JSON')
    .action(run);
}
