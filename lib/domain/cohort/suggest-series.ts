import type { CohortScan } from './cohort';

const lengthMm = ({ size, spacingMm }: CohortScan): number => size[2] * spacingMm[2];
const ratio = (a: number, b: number): number => Math.abs(Math.log(a / b));

/** How much less of use a scan is than the longest of its exam. Thinner slices only break ties. */
function shortfall(scan: CohortScan, longestMm: number): number {
  return (
    (scan.notChest ? 100 : 0) +
    (scan.original ? 0 : 10) +
    4 * ratio(lengthMm(scan), longestMm) +
    0.1 * Math.log(scan.spacingMm[2])
  );
}

/** Contrast, kernel and thickness each change how a lesion looks and measures. */
function mismatch(a: CohortScan, b: CohortScan): number {
  return (
    2 * Number(Boolean(a.contrast) !== Boolean(b.contrast)) +
    Number(a.kernel !== b.kernel) +
    0.5 * Number(a.description !== b.description) +
    ratio(a.spacingMm[2], b.spacingMm[2]) +
    ratio(lengthMm(a), lengthMm(b))
  );
}

/** One scan from each exam's candidates, as alike as they can be. No list may be empty. */
export function suggestSeries(exams: CohortScan[][]): CohortScan[] {
  if (exams.length === 0) return [];
  const longest = exams.map((scans) => scans.reduce((most, scan) => Math.max(most, lengthMm(scan)), 0));
  const cheapest = <Option extends { cost: number }>(options: Option[]): Option =>
    options.reduce((best, option) => (option.cost < best.cost ? option : best));
  const fewest = exams.reduce((least, scans) => (scans.length < least.length ? scans : least));
  const sets = fewest.map((model) => {
    const picks = exams.map((scans, n) =>
      cheapest(scans.map((scan) => ({ scan, cost: shortfall(scan, longest[n]) + mismatch(model, scan) }))),
    );
    return { picks, cost: picks.reduce((sum, { cost }) => sum + cost, 0) };
  });
  return cheapest(sets).picks.map(({ scan }) => scan);
}

/** Ways in which a pair's scans differ that a reader could take for change. */
export function differences(a: CohortScan, b: CohortScan): string[] {
  const mm = (scan: CohortScan): number => Number(scan.spacingMm[2].toFixed(2));
  return [
    Boolean(a.contrast) !== Boolean(b.contrast) && 'only one names a contrast agent',
    a.kernel && b.kernel && a.kernel !== b.kernel && `the kernels are ${a.kernel} and ${b.kernel}`,
    !a.spacingUnknown &&
      !b.spacingUnknown &&
      ratio(mm(a), mm(b)) > Math.log(1.9) &&
      `the slices are ${mm(a)} and ${mm(b)} mm apart`,
  ].filter((difference) => typeof difference === 'string');
}
