import type { ChangeType } from '../benchmarks/delta/change-event';
import type { Evidence, Measurement } from './evidence';

export const GROWTH_RULES = ['fleischner2017', 'lungRads2022', 'bts2015', 'recist11'] as const;
export type GrowthRule = (typeof GROWTH_RULES)[number];

export const GROWTH_RULE_TEXTS: Record<GrowthRule, { name: string; summary: string }> = {
  fleischner2017: {
    name: 'Fleischner 2017',
    summary: 'The mean of the long and short axis, in whole millimetres, changes by 2 mm or more.',
  },
  lungRads2022: {
    name: 'Lung-RADS 2022',
    summary: 'The mean diameter, to one decimal, grows by more than 1.5 mm within 12 months.',
  },
  bts2015: { name: 'BTS 2015', summary: 'The volume changes by more than 25%.' },
  recist11: {
    name: 'RECIST 1.1',
    summary: 'The sum of the target lesions’ long axes grows by 20% and 5 mm, or falls by 30%.',
  },
};

/** The measures that a measurement gives. A lone length is taken as the long axis. */
export interface Size {
  longMm?: number;
  meanMm?: number;
  volumeMm3?: number;
  meanHu?: number;
}

export function sizeOf(measurement: Measurement | null): Size {
  if (!measurement || measurement.tool === 'point') return {};
  if (measurement.tool === 'length') return { longMm: measurement.lengthMm };
  if (measurement.tool === 'ellipse') return { meanHu: measurement.meanHu };
  const axes = { longMm: measurement.longMm, meanMm: (measurement.longMm + measurement.shortMm) / 2 };
  return measurement.tool === 'axes' ? axes : { ...axes, volumeMm3: measurement.volumeMm3 };
}

/** The days between the two scans that were measured, which need not be the case's own. */
export function daysApart({ baseline, followup }: Evidence, caseIntervalDays: number | null): number | null {
  const from = baseline?.otherScan ? baseline.otherScan.day : 0;
  const to = followup?.otherScan ? followup.otherScan.day : caseIntervalDays;
  return from === null || to === null ? null : to - from;
}

export interface Change {
  measure: keyof Size;
  from: number;
  to: number;
  /** Negative for a lesion that shrinks: its halving time. Null without an interval or a change of size. */
  doublingDays: number | null;
}

export function doublingDays(volumeRatio: number, days: number | null): number | null {
  const doublings = Math.log2(volumeRatio);
  return days !== null && days > 0 && Number.isFinite(doublings) && doublings !== 0 ? days / doublings : null;
}

/** Figures are compared as they are shown, and in whole tenths: 4.4 − 2.9 is not more than 1.5. */
export const tenths = (value: number): number => Math.round(10 * value + 1e-9);

/** By the best measure that both dates have. */
export function changeOf(evidence: Evidence, caseIntervalDays: number | null): Change | null {
  const sizes = [sizeOf(evidence.baseline), sizeOf(evidence.followup)];
  for (const measure of ['volumeMm3', 'meanMm', 'longMm', 'meanHu'] as const) {
    const [from, to] = sizes.map((size) => size[measure]);
    if (from === undefined || to === undefined) continue;
    const isSized = measure !== 'meanHu' && tenths(from) !== tenths(to);
    const ratio = (to / from) ** (measure === 'volumeMm3' ? 1 : 3);
    const days = daysApart(evidence, caseIntervalDays);
    return { measure, from, to, doublingDays: isSized ? doublingDays(ratio, days) : null };
  }
  return null;
}

export interface Suggestion {
  /** Null where the rule gives no answer for these measurements. */
  type: Extract<ChangeType, 'INCREASED' | 'DECREASED' | 'STABLE'> | null;
  reason: string;
}

const byThreshold = (difference: number, isPassed: boolean): Suggestion['type'] =>
  isPassed ? (difference > 0 ? 'INCREASED' : 'DECREASED') : 'STABLE';

/** Twelve months, of which one may be a leap February. */
const YEAR_DAYS = 366;

function lungRads(fromMm: number, toMm: number, days: number | null): Suggestion {
  const difference = tenths(toMm) - tenths(fromMm);
  const type = byThreshold(difference, Math.abs(difference) > 15);
  const reason = `the mean diameter changed by ${(Math.abs(difference) / 10).toFixed(1)} mm`;
  if (type !== 'INCREASED' || (days !== null && days <= YEAR_DAYS)) return { type, reason };
  const doubt = days === null ? 'the interval is unknown' : 'the scans are more than 12 months apart';
  return { type: null, reason: `${reason}, but ${doubt}` };
}

/** What a rule makes of one lesion. Null until both dates are measured, and for RECIST, which judges only a sum. */
export function suggest(
  rule: GrowthRule,
  evidence: Evidence,
  caseIntervalDays: number | null,
): Suggestion | null {
  if (rule === 'recist11' || !evidence.baseline || !evidence.followup) return null;
  const [from, to] = [sizeOf(evidence.baseline), sizeOf(evidence.followup)];
  if ([from, to].some(({ longMm }) => longMm === undefined)) return null;
  const days = daysApart(evidence, caseIntervalDays);
  if (days !== null && days < 0)
    return { type: null, reason: 'the scans are not in the order of their dates' };
  if (rule === 'bts2015') {
    if (!from.volumeMm3 || !to.volumeMm3) return { type: null, reason: 'it needs a volume on both dates' };
    const permille = tenths(100 * (to.volumeMm3 / from.volumeMm3 - 1));
    const reason = `the volume changed by ${(Math.abs(permille) / 10).toFixed(1)}%`;
    return { type: byThreshold(permille, Math.abs(permille) > 250), reason };
  }
  if (from.meanMm === undefined || to.meanMm === undefined)
    return { type: null, reason: 'it needs the long and short axis on both dates' };
  if (rule === 'lungRads2022') return lungRads(from.meanMm, to.meanMm, days);
  const [fromMm, toMm] = [from.meanMm, to.meanMm].map((mm) => Math.round(tenths(mm) / 10));
  const reason = `the mean diameter rounds to ${fromMm} and ${toMm} mm`;
  return { type: byThreshold(toMm - fromMm, Math.abs(toMm - fromMm) >= 2), reason };
}
