import type { ScanFacts } from '../imaging/scan';

const normal = (text: string): string => text.trim().toLowerCase().replaceAll(/\s+/g, ' ');

/** How two scans were made differently, in ways that change what a lesion looks like and measures. */
export function techniqueDifferences(
  a: ScanFacts,
  b: ScanFacts,
): { kernel: boolean; contrast: boolean; thickness: boolean } {
  const [thinner, thicker] = [a.sliceThicknessMm ?? NaN, b.sliceThicknessMm ?? NaN].sort((x, y) => x - y);
  return {
    kernel: a.kernel !== null && b.kernel !== null && normal(a.kernel) !== normal(b.kernel),
    // A scan without contrast usually says nothing at all, so silence on one side is a difference.
    contrast: normal(a.contrast ?? '') !== normal(b.contrast ?? ''),
    thickness: thicker >= 1.5 * thinner,
  };
}
