import type { Statistic } from '@/lib/domain/agreement/statistic';
import { summarise } from '@/lib/domain/leaderboard/summary';
import type { Metric } from '@/lib/domain/leaderboard/tally';
import { builtInLexicon, type Lexicon } from '@/lib/domain/lexicon/lexicon';
import { rougeL } from '@/lib/domain/text-metrics/rouge';
import { CHANGE_TYPES, type ChangeEvent, type ChangeType, type Report } from './change-event';
import { engineOf, type Engine } from './engine';
import { extractEvents } from './extract-events';
import { matchEvents } from './match-events';
import { countsOf, DELTA_METRICS, talliesOf, type Counts, type DeltaMetric, type PairScore } from './metrics';

/** A reference or a prediction for one pair of scans. Without `events`, they are extracted from `report`. */
export interface DeltaText {
  events: ChangeEvent[] | null;
  report: Report | null;
}

export interface DeltaEntry extends DeltaText {
  /** Unique in its list. */
  id: string;
  patient: string;
}

export interface CaseScore extends PairScore {
  id: string;
  patient: string;
}

export interface DeltaScore extends Counts, Record<DeltaMetric, number | null> {
  statistics: Record<string, Statistic>;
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

/** Counts are pooled over cases; intervals treat the patient as the sampled unit. */
export function statisticsOf(
  cases: readonly CaseScore[],
  metrics: readonly Metric[] = DELTA_METRICS,
): Record<string, Statistic> {
  const units = cases.map((one) => ({ ...one, tallies: talliesOf(one).map(({ sums }) => ({ sums })) }));
  return summarise(units, metrics).statistics;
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

export const textOf = (report: Report | null | undefined): string =>
  report ? `${report.findings} ${report.impression}` : '';
export const needsExtraction = ({ events, report }: DeltaText): boolean => !events && !!report;

/** `hasText` says that the model writes reports, so that one which is missing gets a ROUGE-L of 0. */
export function scorePair(
  reference: DeltaText,
  prediction: DeltaText | null,
  hasText: boolean,
  lexicon: Lexicon,
): PairScore {
  const eventsOf = (entry: DeltaText | null): ChangeEvent[] =>
    entry?.events ?? (entry?.report ? extractEvents(entry.report, lexicon).events : []);
  return {
    ...matchEvents(eventsOf(reference), eventsOf(prediction), lexicon),
    rougeL:
      hasText && reference.report ? rougeL(textOf(reference.report), textOf(prediction?.report)).f1 : null,
  };
}

export function scoreDelta(
  reference: readonly DeltaEntry[],
  predictions: readonly DeltaEntry[],
  lexicon: Lexicon = builtInLexicon(),
): DeltaScore {
  const known = new Set(reference.map(({ id }) => id));
  const scored = predictions.filter(({ id }) => known.has(id));
  const predicted = new Map(scored.map((entry) => [entry.id, entry]));
  const hasText = scored.some(({ report }) => report);
  const cases = reference.map((entry): CaseScore => ({
    id: entry.id,
    patient: entry.patient,
    ...scorePair(entry, predicted.get(entry.id) ?? null, hasText, lexicon),
  }));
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
