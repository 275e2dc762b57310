/** How slices at known depths map onto evenly spaced ones. */
export interface SliceSpacing {
  spacingMm: number;
  count: number;
  /** Each source slice's place among the even ones; whole numbers unless `uneven`. */
  places: number[];
  uneven: boolean;
  /** Each n for which slices are lacking between source slices n and n + 1. */
  holes: number[];
}

/** One lacking slice doubles a step; where the thickness changes, a step is at most 1.5 times its neighbour. */
const HOLE_RATIO = 1.6;
/** This many equal steps in a row are the scanner's choice, not lost files. */
const STEADY_RUN = 3;

/** Some archives round positions to 0.1 mm. */
const toleranceMm = (spacingMm: number) => Math.min(Math.max(0.101, 0.02 * spacingMm), 0.25 * spacingMm);
const alike = (a: number, b: number) => Math.abs(a - b) <= toleranceMm(Math.min(a, b));
const lowerMedian = (values: number[]) => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];
const differences = (values: number[]) => values.slice(1).map((value, n) => value - values[n]);

function fitPlaces(depthsMm: number[], places: number[]): number | null {
  const spacingMm = depthsMm[depthsMm.length - 1] / places[places.length - 1];
  const fits = depthsMm.every((mm, n) => Math.abs(mm - places[n] * spacingMm) <= toleranceMm(spacingMm));
  return fits && differences(places).every((step) => step > 0) ? spacingMm : null;
}

/** The steps that belong to a steady run; null for the others. */
function steadySteps(stepsMm: number[]): (number | null)[] {
  const steady: (number | null)[] = stepsMm.map(() => null);
  for (let start = 0; start < stepsMm.length;) {
    let end = start + 1;
    while (end < stepsMm.length && alike(stepsMm[end], stepsMm[start])) end++;
    if (end - start >= STEADY_RUN) steady.fill(stepsMm[start], start, end);
    start = end;
  }
  return steady;
}

/** What each step would be had no slice been lost: the wider of the steady runs on its two sides. */
function expectedSteps(stepsMm: number[]): number[] {
  const steady = steadySteps(stepsMm);
  const carry = (steps: (number | null)[]) => {
    let last = 0;
    return steps.map((step) => (last = step ?? last));
  };
  const before = carry(steady);
  const after = carry(steady.toReversed()).reverse();
  const usualMm = lowerMedian(stepsMm);
  return stepsMm.map((_, n) => Math.max(before[n], after[n]) || usualMm);
}

/** Instance numbers that skip where the positions do prove that slices are lacking, however many. */
function placesByNumber(numbers: number[]): number[] {
  const unit = differences(numbers).reduce((least, step) => Math.min(least, Math.abs(step)), Infinity);
  return numbers.map((number) => Math.round(Math.abs(number - numbers[0]) / unit));
}

function placesByStep(stepsMm: number[], roughMm: number): number[] {
  const usual = stepsMm.filter((step) => step < HOLE_RATIO * roughMm);
  const meanMm = usual.reduce((sum, step) => sum + step, 0) / usual.length;
  let place = 0;
  return [0, ...stepsMm.map((step) => (place += Math.round(step / meanMm)))];
}

/** `depthsMm` rise from 0 and number at least two. `numbers` are the slices' instance numbers. */
export function planSpacing(depthsMm: number[], numbers?: number[]): SliceSpacing {
  const stepsMm = differences(depthsMm);
  const exact = (places: number[]): SliceSpacing | null => {
    const spacingMm = fitPlaces(depthsMm, places);
    if (spacingMm === null) return null;
    const holes = differences(places).flatMap((step, n) => (step > 1 ? [n] : []));
    return { spacingMm, count: places[places.length - 1] + 1, places, uneven: false, holes };
  };
  const plain = exact(depthsMm.map((_, n) => n)) ?? (numbers && exact(placesByNumber(numbers)));
  if (plain) return plain;

  const expectedMm = expectedSteps(stepsMm);
  const holes = stepsMm.flatMap((step, n) => (step > HOLE_RATIO * expectedMm[n] ? [n] : []));
  const finestMm = expectedMm.reduce((least, step) => Math.min(least, step));
  const withHoles = exact(placesByStep(stepsMm, finestMm));
  if (withHoles?.holes.length === holes.length) return withHoles;

  const spanMm = depthsMm[depthsMm.length - 1];
  const count = Math.round(spanMm / finestMm) + 1;
  const spacingMm = spanMm / (count - 1);
  return { spacingMm, count, places: depthsMm.map((mm) => mm / spacingMm), uneven: true, holes };
}
