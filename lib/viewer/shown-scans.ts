import type { CaseImages, OtherScan, ReadScan } from '@/lib/contracts/case-images';
import { scale } from '@/lib/domain/imaging/vector';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { translationRegistration, type Registration } from '@/lib/domain/registration/registration';
import { otherThan, type Pair } from '@/lib/domain/viewing/link';

/** The scan on a side: the case's own, or another of the patient's. */
export type ShownScan = ReadScan | OtherScan;
export type ShownScans = Record<Timepoint, ShownScan | null>;

export const isOtherScan = (scan: ShownScan | null): scan is OtherScan => scan !== null && 'id' in scan;
export const otherIdOf = (scan: ShownScan | null): string | undefined =>
  isOtherScan(scan) ? scan.id : undefined;
export const sidesOf = (scans: ShownScans): Timepoint[] => TIMEPOINTS.filter((side) => scans[side]);

/** Which of the case's own scans shares its patient coordinates with the scan on this side. */
export function spaceOf(scans: ShownScans, side: Timepoint): Timepoint | null {
  const scan = scans[side];
  return isOtherScan(scan) ? scan.sameSpaceAs : side;
}

export function scanOn(scans: ShownScans, side: Timepoint): ShownScan {
  const scan = scans[side] ?? scans[otherThan(side)];
  if (!scan) throw new Error('This case has no scan.');
  return scan;
}

function registrationBetween(scans: ShownScans, ofCase: Registration | null): Registration | null {
  const [baseline, followup] = TIMEPOINTS.map((side) => spaceOf(scans, side));
  if (sidesOf(scans).length < 2 || (baseline && baseline === followup))
    return translationRegistration([0, 0, 0]);
  return baseline === 'baseline' && followup === 'followup' ? ofCase : null;
}

export const pairOf = (scans: ShownScans, ofCase: Registration | null): Pair => ({
  grids: { baseline: scanOn(scans, 'baseline').grid, followup: scanOn(scans, 'followup').grid },
  registration: registrationBetween(scans, ofCase),
});

/** Exact at the follow-up's centre. It stands in while the registration's file is on its way. */
export function provisionalRegistration({ registration }: CaseImages): Registration | null {
  const shiftMm = registration?.centreShiftMm;
  return shiftMm ? translationRegistration(scale(shiftMm, -1), registration) : null;
}
