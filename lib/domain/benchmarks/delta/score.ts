import { meanRating, pooledShare } from '@/lib/domain/agreement/means';
import { undefinedBecause, type Statistic } from '@/lib/domain/agreement/statistic';
import { builtInLexicon, type Lexicon } from '@/lib/domain/lexicon/lexicon';
import { CHANGE_TYPES, type ChangeEvent, type ChangeType, type Report } from './change-event';
import { engineOf, type Engine } from './engine';
import { extractEvents } from './extract-events';
import { matchEvents, type Matching } from './match-events';
import { rougeL } from './rouge-l';

/** A reference or a prediction for one pair of scans. Without `events`, they are extracted from `report`. */
export interface DeltaEntry {
  /** Unique in its list. */
  id: string;
  patient: string;
  events: ChangeEvent[] | null;
  report: Report | null;
}

export interface CaseScore extends Matching {
  id: string;
  patient: string;
  rougeL: number | null;
}

export const METRIC_LABELS = {
  changeF1: 'Change-F1',
  missingRate: 'Missing Rate',
  hallucinationRate: 'Hallucination Rate',
  changeTypeAccuracy: 'Change Type Accuracy',
  strictF1: 'Strict F1',
  rougeL: 'ROUGE-L',
} as const;
export type Metric = keyof typeof METRIC_LABELS;

export interface Counts {
  tp: number;
  fp: number;
  fn: number;
  sameType: number;
  strictTp: number;
}

export interface DeltaScore extends Counts, Record<Metric, number | null> {
  statistics: Record<Metric, Statistic>;
  /** Events by the reference's type, then by the prediction's. `none` is a missed or an invented event. */
  confusion: Record<ChangeType | 'none', Record<ChangeType | 'none', number>>;
  /** In the reference, without a prediction: all their events count as missed. */
  missingIds: string[];
  /** Predicted, but not in the reference: not scored. */
  unknownIds: string[];
  /** Predicted with neither text nor a list of events: scored as missing ones are. */
  emptyIds: string[];
  cases: CaseScore[];
  engine: Engine;
  /** Null where both sides gave their own events. */
  extractor: Engine | null;
}

export function countsOf(matchings: readonly Matching[]): Counts {
  const sum = (count: (matching: Matching) => number): number =>
    matchings.reduce((total, one) => total + count(one), 0);
  return {
    tp: sum(({ matched }) => matched.length),
    fp: sum(({ invented }) => invented.length),
    fn: sum(({ missed }) => missed.length),
    sameType: sum(
      ({ matched }) =>
        matched.filter(({ reference, prediction }) => reference.type === prediction.type).length,
    ),
    strictTp: sum(({ strictTp }) => strictTp),
  };
}

/** Counts are pooled over cases; intervals treat the patient as the sampled unit. */
export function statisticsOf(cases: readonly CaseScore[]): Record<Metric, Statistic> {
  const counted = cases.map((one) => ({ counts: countsOf([one]), cluster: one.patient }));
  const share = (parts: (counts: Counts) => [number, number], reason: string): Statistic =>
    pooledShare(
      counted.map(({ counts, cluster }) => ({ part: parts(counts)[0], whole: parts(counts)[1], cluster })),
      reason,
    );
  const texts = cases.flatMap(({ rougeL: value, patient }) =>
    value === null ? [] : { value, cluster: patient },
  );
  const noEvents = 'Neither the reference nor the predictions hold an event.';
  return {
    changeF1: share(({ tp, fp, fn }) => [2 * tp, 2 * tp + fp + fn], noEvents),
    missingRate: share(({ tp, fn }) => [fn, tp + fn], 'The reference holds no event.'),
    hallucinationRate: share(({ tp, fp }) => [fp, tp + fp], 'No event was predicted.'),
    changeTypeAccuracy: share(({ tp, sameType }) => [sameType, tp], 'No events matched.'),
    strictF1: share(({ tp, fp, fn, strictTp }) => [2 * strictTp, 2 * tp + fp + fn], noEvents),
    rougeL:
      texts.length > 0 ? meanRating(texts, 0, 1) : undefinedBecause('It needs report text on both sides.'),
  };
}

function confusionOf(cases: readonly CaseScore[]): DeltaScore['confusion'] {
  const each = <Value>(make: () => Value) =>
    Object.fromEntries([...CHANGE_TYPES, 'none'].map((type) => [type, make()])) as Record<
      ChangeType | 'none',
      Value
    >;
  const table = each(() => each(() => 0));
  for (const { matched, missed, invented } of cases) {
    for (const { reference, prediction } of matched) table[reference.type][prediction.type]++;
    for (const { type } of missed) table[type].none++;
    for (const { type } of invented) table.none[type]++;
  }
  return table;
}

const textOf = (report: Report | null | undefined): string =>
  report ? `${report.findings} ${report.impression}` : '';
const needsExtraction = ({ events, report }: DeltaEntry): boolean => !events && !!report;

export function scoreDelta(
  reference: readonly DeltaEntry[],
  predictions: readonly DeltaEntry[],
  lexicon: Lexicon = builtInLexicon(),
): DeltaScore {
  const known = new Set(reference.map(({ id }) => id));
  const scored = predictions.filter(({ id }) => known.has(id));
  const predicted = new Map(scored.map((entry) => [entry.id, entry]));
  const eventsOf = (entry: DeltaEntry | undefined): ChangeEvent[] =>
    entry?.events ?? (entry?.report ? extractEvents(entry.report, lexicon).events : []);
  const hasText = scored.some(({ report }) => report);

  const cases = reference.map((entry): CaseScore => {
    const prediction = predicted.get(entry.id);
    return {
      id: entry.id,
      patient: entry.patient,
      ...matchEvents(eventsOf(entry), eventsOf(prediction), lexicon),
      rougeL: hasText && entry.report ? rougeL(textOf(entry.report), textOf(prediction?.report)).f1 : null,
    };
  });
  const statistics = statisticsOf(cases);
  return {
    changeF1: statistics.changeF1.estimate,
    missingRate: statistics.missingRate.estimate,
    hallucinationRate: statistics.hallucinationRate.estimate,
    // The paper prints 0 where nothing matched.
    changeTypeAccuracy: statistics.changeTypeAccuracy.estimate ?? 0,
    strictF1: statistics.strictF1.estimate,
    rougeL: statistics.rougeL.estimate,
    ...countsOf(cases),
    statistics,
    confusion: confusionOf(cases),
    missingIds: reference.flatMap(({ id }) => (predicted.has(id) ? [] : id)),
    unknownIds: predictions.flatMap(({ id }) => (known.has(id) ? [] : id)),
    emptyIds: scored.flatMap(({ id, events, report }) => (events || report ? [] : id)),
    cases,
    engine: engineOf('delta-score', lexicon),
    extractor: [...reference, ...scored].some(needsExtraction) ? engineOf('built-in-events', lexicon) : null,
  };
}
