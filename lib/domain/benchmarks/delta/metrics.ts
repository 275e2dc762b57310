import { ratio, type Metric, type Tally } from '@/lib/domain/leaderboard/tally';
import { CHANGE_TYPES } from './change-event';
import type { Matching } from './match-events';

export interface PairScore extends Matching {
  rougeL: number | null;
  /** Where an encoder was at hand. */
  bertScore?: number;
  bleurt?: number;
}

export interface Counts {
  tp: number;
  fp: number;
  fn: number;
  sameType: number;
  strictTp: number;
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

/** One for each type of change that occurs, where a match counts under the reference's type; and one for the case. */
export function talliesOf({ matched, missed, invented, strictTp, ...texts }: PairScore): Tally[] {
  const byType = CHANGE_TYPES.flatMap((type): Tally[] => {
    const { tp, fp, fn, sameType } = countsOf([
      {
        matched: matched.filter(({ reference }) => reference.type === type),
        missed: missed.filter((event) => event.type === type),
        invented: invented.filter((event) => event.type === type),
        strictTp,
      },
    ]);
    return tp + fp + fn > 0 ? [{ sums: { tp, fp, fn, sameType }, groups: { 'Change type': [type] } }] : [];
  });
  const sums: Tally['sums'] = { strictTp };
  for (const name of ['rougeL', 'bertScore', 'bleurt'] as const) {
    const value = texts[name];
    if (typeof value === 'number') Object.assign(sums, { [name]: value, [`${name}Cases`]: 1 });
  }
  return [...byType, { sums }];
}

const NO_EVENTS = 'Neither the reference nor the predictions hold an event.';
const NO_TEXT = 'It needs report text on both sides.';
const f1 =
  (hits: string): Metric['of'] =>
  (sum) =>
    (2 * sum(hits)) / (2 * sum('tp') + sum('fp') + sum('fn'));
const errorRate =
  (errors: string): Metric['of'] =>
  (sum) =>
    sum(errors) / (sum('tp') + sum(errors));

export const DELTA_METRICS = [
  { key: 'changeF1', label: 'Change-F1', of: f1('tp'), reason: NO_EVENTS },
  {
    key: 'missingRate',
    label: 'Missing Rate',
    of: errorRate('fn'),
    reason: 'The reference holds no event.',
    lowerIsBetter: true,
  },
  {
    key: 'hallucinationRate',
    label: 'Hallucination Rate',
    of: errorRate('fp'),
    reason: 'No event was predicted.',
    lowerIsBetter: true,
  },
  {
    key: 'changeTypeAccuracy',
    label: 'Change Type Accuracy',
    of: ratio('sameType', 'tp'),
    reason: 'No events matched.',
  },
  { key: 'strictF1', label: 'Strict F1', of: f1('strictTp'), reason: NO_EVENTS, isOverallOnly: true },
  {
    key: 'rougeL',
    label: 'ROUGE-L',
    of: ratio('rougeL', 'rougeLCases'),
    reason: NO_TEXT,
    isOverallOnly: true,
  },
] as const satisfies Metric[];
export type DeltaMetric = (typeof DELTA_METRICS)[number]['key'];

export const ENCODER_METRICS = [
  {
    key: 'bertScore',
    label: 'BERTScore',
    of: ratio('bertScore', 'bertScoreCases'),
    reason: NO_TEXT,
    range: [-1, 1],
    isOverallOnly: true,
  },
  {
    key: 'bleurt',
    label: 'BLEURT',
    of: ratio('bleurt', 'bleurtCases'),
    reason: NO_TEXT,
    range: null,
    isOverallOnly: true,
  },
] as const satisfies Metric[];
