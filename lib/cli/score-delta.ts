import { InvalidArgumentError, type Command } from 'commander';
import { encoderScores, type DeltaEncoders } from '@/lib/domain/benchmarks/delta/encoder-scores';
import { DELTA_METRICS, ENCODER_METRICS } from '@/lib/domain/benchmarks/delta/metrics';
import {
  scoreDelta,
  statisticsOf,
  type CaseScore,
  type DeltaEntry,
  type DeltaScore,
} from '@/lib/domain/benchmarks/delta/score';
import { InputError } from '@/lib/domain/input-error';
import { entriesToScore, patientsOfOtherPairs } from '@/lib/formats/delta/score-tables';
import { engineLine, lexiconOption, openLexicon, openTable, type TextOptions } from './events-input';
import { formatTable, printProgress, printResult } from './output';

interface ScoreOptions extends TextOptions {
  reference: string;
  predictions: string;
  cases?: boolean;
  bertscore?: string | true;
  bertscoreLayer?: number;
  bleurt?: string;
}

const MOST_IDS_SHOWN = 20;

export function idLine(what: string, ids: string[]): string[] {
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
  const rows = [...DELTA_METRICS, ...ENCODER_METRICS]
    .filter(({ key }) => key in score.statistics)
    .map(({ key, label }) => {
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

/** Adds BERTScore and BLEURT, where they were asked for. */
async function withEncoders(
  score: DeltaScore,
  [reference, predictions]: DeltaEntry[][],
  { bertscore, bertscoreLayer, bleurt }: ScoreOptions,
): Promise<DeltaScore> {
  const wantsBertScore = bertscore !== undefined || bertscoreLayer !== undefined;
  if (!wantsBertScore && !bleurt) return score;
  if (score.rougeL === null) throw new InputError('BERTScore and BLEURT need report text in both files.');
  const { DEFAULT_ENCODER, encoderFrom } = await import('@/lib/server/encoders/open-encoder');
  const encoders: DeltaEncoders = {};
  if (wantsBertScore)
    encoders.bertScore = await encoderFrom(
      typeof bertscore === 'string' ? bertscore : DEFAULT_ENCODER,
      bertscoreLayer,
    );
  if (bleurt) encoders.bleurt = await encoderFrom(bleurt);
  const predicted = new Map(predictions.map((entry) => [entry.id, entry]));
  const pairs = reference.map((entry) => ({ reference: entry, prediction: predicted.get(entry.id) ?? null }));
  const { scores, notes } = await encoderScores(pairs, encoders);
  notes.forEach(printProgress);
  const cases = score.cases.map((one, at) => ({ ...one, ...scores[at] }));
  const statistics = statisticsOf(
    cases,
    ENCODER_METRICS.filter(({ key }) => encoders[key]),
  );
  const added = {
    ...Object.fromEntries(Object.entries(statistics).map(([key, { estimate }]) => [key, estimate])),
    encoders: Object.fromEntries(
      Object.entries(encoders).map(([key, { name, weightsSha256 }]) => [key, { name, weightsSha256 }]),
    ),
  };
  return { ...score, ...added, cases, statistics: { ...score.statistics, ...statistics } };
}

function layerNumber(text: string): number {
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}

async function run(options: ScoreOptions): Promise<void> {
  const lexicon = await openLexicon(options);
  const [reference, predictions] = [await openTable(options.reference), await openTable(options.predictions)];
  const entries = entriesToScore(reference, predictions);
  const score = await withEncoders(scoreDelta(...entries, lexicon), entries, options);
  [
    ...reference.notes,
    ...predictions.notes,
    ...idLine(
      'The two files name other scans, or the same in the other order',
      patientsOfOtherPairs(reference, predictions),
    ),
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
    .option('--bertscore [encoder]', "add BERTScore, on an ONNX encoder's folder or a hub's repository")
    .option('--bertscore-layer <number>', 'the layer that BERTScore reads, instead of the last', layerNumber)
    .option('--bleurt <encoder>', 'add BLEURT, from an ONNX checkpoint')
    .addOption(lexiconOption())
    .option('--json', 'print JSON')
    .action(run);
}
