import type { Command } from 'commander';
import { DELTA_METRICS } from '@/lib/domain/benchmarks/delta/metrics';
import { scoreDelta, type CaseScore, type DeltaScore } from '@/lib/domain/benchmarks/delta/score';
import { entriesToScore } from '@/lib/formats/delta/score-tables';
import { engineLine, lexiconOption, openLexicon, openTable, type TextOptions } from './events-input';
import { formatTable, printProgress, printResult } from './output';

interface ScoreOptions extends TextOptions {
  reference: string;
  predictions: string;
  cases?: boolean;
}

const MOST_IDS_SHOWN = 20;

function idLine(what: string, ids: string[]): string[] {
  const more = ids.length > MOST_IDS_SHOWN ? ', … (--json lists all)' : '';
  return ids.length > 0 ? [`${what} (${ids.length}): ${ids.slice(0, MOST_IDS_SHOWN).join(', ')}${more}`] : [];
}

function caseRows({ id, matched, missed, invented }: CaseScore): string[][] {
  const shown = ({ type, text }: CaseScore['missed'][number]): string => `${type} ${text}`;
  return [
    ...matched.map(({ reference, prediction }) => [
      id,
      reference.type === prediction.type ? 'matched' : 'wrong type',
      shown(reference),
      shown(prediction),
    ]),
    ...missed.map((event) => [id, 'missed', shown(event), '']),
    ...invented.map((event) => [id, 'invented', '', shown(event)]),
  ];
}

function describe(score: DeltaScore, withCases: boolean): string {
  const rows = DELTA_METRICS.map(({ key, label }) => {
    const statistic = score.statistics[key];
    if (statistic.estimate === null) return [label, 'undefined', statistic.reason];
    return [
      label,
      statistic.estimate.toFixed(4),
      statistic.ci?.map((bound) => bound.toFixed(4)).join(' to ') ?? '',
    ];
  });
  const notes = Object.values(score.statistics).flatMap(
    (found) => (found.estimate !== null && found.note) || [],
  );
  return [
    ...(withCases
      ? [formatTable(['Case', 'Outcome', 'Reference', 'Prediction'], score.cases.flatMap(caseRows)), '']
      : []),
    formatTable(['Metric', 'Estimate', '95% interval'], rows),
    '',
    `Cases: ${score.cases.length}. Events matched: ${score.tp}, missed: ${score.fn}, invented: ${score.fp}.`,
    ...new Set(notes),
    `Scored by ${engineLine(score.engine)}.`,
    ...(score.extractor ? [`Events in report text were extracted by ${engineLine(score.extractor)}.`] : []),
  ].join('\n');
}

async function run(options: ScoreOptions): Promise<void> {
  const lexicon = await openLexicon(options);
  const [reference, predictions] = [await openTable(options.reference), await openTable(options.predictions)];
  const score = scoreDelta(...entriesToScore(reference, predictions), lexicon);
  [
    ...reference.notes,
    ...predictions.notes,
    ...idLine('No prediction, so counted as missed', score.missingIds),
    ...idLine('Empty prediction, so counted as missed', score.emptyIds),
    ...idLine('Not in the reference, so not scored', score.unknownIds),
  ].forEach(printProgress);
  const { cases, ...summary } = score;
  const counts = { n: cases.length, missing: score.missingIds.length, unknown: score.unknownIds.length };
  printResult(options, { ...summary, ...counts, ...(options.cases && { cases }) }, () =>
    describe(score, !!options.cases),
  );
}

export function addScoreDeltaCommand(score: Command): void {
  score
    .command('delta')
    .description('score difference reports or change events as CT-ΔBench does')
    .requiredOption('--reference <table>', 'rows with patient_id and either events or report text')
    .requiredOption('--predictions <table>', "the model's rows, in the same form")
    .option('--cases', "also list each case's matched, missed and invented events")
    .addOption(lexiconOption())
    .option('--json', 'print JSON')
    .action(run);
}
