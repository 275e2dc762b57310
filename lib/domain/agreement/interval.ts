import { valueOf, type Coefficient } from './coefficients';
import type { Jackknifed } from './jackknife';
import { studentQuantile } from './quantiles';
import { Tally } from './tally';

export type Interval = [number, number];

/** A kind of unit that a sample lacks can easily be as common as this many in a sample. */
const UNSEEN_UNITS = 2;

const isInformative = (error: number): boolean => error > 1e-10;

/** Wilson's interval for a mean of values from 0 to 1, at the sample size that its standard error implies. */
export function shareInterval({ estimate: share, error }: Jackknifed, patientCount: number): Interval {
  if (patientCount < 2) return [0, 1];
  const spread = share * (1 - share);
  // Where patients do not vary, the safe assumption is that each is one observation.
  const count = isInformative(error) && spread > 1e-12 ? spread / error ** 2 : patientCount;
  const added = studentQuantile(patientCount - 1) ** 2 / count;
  const half = Math.sqrt(added * (Math.max(0, spread) + added / 4));
  const [low, high] = [-half, half].map((offset) => (share + added / 2 + offset) / (1 + added));
  return [Math.max(0, Math.min(share, low)), Math.min(1, Math.max(share, high))];
}

/** For a quantity without bounds. */
export function studentInterval({ estimate, error }: Jackknifed, patientCount: number): Interval | null {
  if (Number.isNaN(error)) return null;
  const half = studentQuantile(patientCount - 1) * error;
  return [estimate - half, estimate + half];
}

/** For a quantity from −1 to 1, on Fisher's z scale. */
export function correlationInterval({ estimate, error }: Jackknifed, patientCount: number): Interval {
  if (Number.isNaN(error)) return [Math.min(-1, estimate), 1];
  if (!isInformative(error) || Math.abs(estimate) > 1 - 1e-12) {
    const [low, high] = shareInterval({ estimate: (1 + estimate) / 2, error: 0 }, patientCount);
    return [Math.min(estimate, 2 * low - 1), Math.max(estimate, 2 * high - 1)];
  }
  const half = (studentQuantile(patientCount - 1) * error) / (1 - estimate ** 2);
  return [Math.tanh(Math.atanh(estimate) - half), Math.tanh(Math.atanh(estimate) + half)];
}

/** The coefficient after a few more units: unanimous on one category, or split between it and a commonest. */
function valuesWithUnseenUnits(coefficient: Coefficient, total: Tally): number[] {
  const commonest = total.shares.reduce((best, share, at, all) => (share > all[best] + 1e-9 ? at : best), 0);
  const extended = new Tally(total.scale, total.raterCount);
  const valueWith = (first: number, second: number): number => {
    extended.copyFrom(total);
    extended.addImagined(first, second, UNSEEN_UNITS);
    return valueOf(coefficient, extended);
  };
  return [...total.shares.keys()]
    .flatMap((other) => [valueWith(other, other), valueWith(other, commonest), valueWith(commonest, other)])
    .filter(Number.isFinite);
}

/**
 * Wilson's interval for the observed disagreement, divided by the expected one.
 * A standard error cannot know of ratings that did not occur, so the interval also spans their effect.
 */
export function coefficientInterval(
  coefficient: Coefficient,
  total: Tally,
  error: number,
  patientCount: number,
): Interval {
  const [estimate, expected] = [valueOf(coefficient, total), coefficient.expected(total)];
  const observed = { estimate: Math.min(1, coefficient.observed(total)), error: error * expected };
  const values = [
    ...shareInterval(observed, patientCount).map((bound) => 1 - bound / expected),
    ...valuesWithUnseenUnits(coefficient, total),
  ].map((value) => Math.min(1, Math.max(coefficient.floor, value)));
  return [Math.min(estimate, ...values), Math.max(estimate, ...values)];
}
