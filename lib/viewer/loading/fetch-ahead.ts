import type { CaseImages } from '@/lib/contracts/case-images';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { openingSlices } from '@/lib/domain/viewing/opening';
import { bytesOf } from './coarse';
import { openFrames } from './frames';

/** Of each scan of the next case: all of 512×512×640. A larger scan is held around its opening slice. */
const AHEAD_BYTES = 320 * 2 ** 20;
const LARGE_SCAN_REACH = 16;

/** Chromium alone tells a machine's memory, in GiB. */
const isShortOfMemory = (): boolean => ((navigator as { deviceMemory?: number }).deviceMemory ?? 8) <= 4;

/** Fetches and decodes a case before it is shown, and holds it until the returned function is called. */
export function fetchAhead(images: Pick<CaseImages, 'scans' | 'registration'>): () => void {
  const opening = openingSlices(images);
  const held = TIMEPOINTS.flatMap((timepoint) => {
    const [scan, k] = [images.scans[timepoint], opening[timepoint]];
    if (!scan || k === null) return [];
    const frames = openFrames(scan);
    // At once, for a reader who moves on before this case has loaded. A failure is retried with the rest.
    frames.load(k).catch(() => {});
    frames.fetchAhead(k, bytesOf(scan.grid) > AHEAD_BYTES || isShortOfMemory() ? LARGE_SCAN_REACH : Infinity);
    return [frames];
  });
  return () => held.forEach((frames) => frames.close());
}
