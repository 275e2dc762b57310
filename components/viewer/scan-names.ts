import type { CaseImages } from '@/lib/contracts/case-images';
import { TIMEPOINT_LABELS, type Timepoint } from '@/lib/domain/imaging/volume';
import { isOtherScan, type ShownScan, type ShownScans } from '@/lib/viewer/shown-scans';
import { count } from '../ui/wording';

const isPair = ({ scans }: CaseImages): boolean => scans.baseline !== null && scans.followup !== null;

/** Another scan is never called by the name of the side that it hangs on. */
export function scanName(images: CaseImages, scan: ShownScan, side: Timepoint): string {
  if (!isOtherScan(scan)) return isPair(images) ? TIMEPOINT_LABELS[side] : 'Scan';
  if (!scan.sameSpaceAs) return 'Other scan';
  return isPair(images) ? `Other ${TIMEPOINT_LABELS[scan.sameSpaceAs].toLowerCase()} series` : 'Other series';
}

/** Days after the baseline, or after the case's only scan. */
function dayOf(images: CaseImages, scan: ShownScan, side: Timepoint): number | null {
  if (isOtherScan(scan)) return scan.day;
  return side === 'followup' && isPair(images) ? images.intervalDays : 0;
}

/** From the scan on the other side to this one. Null while there is only one. */
export function intervalText(
  images: CaseImages,
  { baseline, followup }: ShownScans,
  side: Timepoint,
): string | null {
  if (!baseline || !followup) return null;
  const [from, to] = [dayOf(images, baseline, 'baseline'), dayOf(images, followup, 'followup')];
  if (from === null || to === null) return 'interval unknown';
  const days = side === 'followup' ? to - from : from - to;
  return days === 0 ? 'same day' : `${count(Math.abs(days), 'day')} ${days > 0 ? 'later' : 'earlier'}`;
}

export const millimetres = (value: number): string => `${Number(value.toFixed(2))} mm`;
