import type { ScanFacts } from './scan';
import { slicesInHole, type StackPlan } from './slice-stack';

const HOLES_NAMED = 10;
const mm = (value: number) => String(Number(value.toFixed(2)));

function holeWarnings({ stack, spacing, placement }: StackPlan): string[] {
  const [columns, rows] = placement.grid.size;
  const stride = Math.abs(placement.strides[2]);
  const axis = [1, columns, columns * rows].lastIndexOf(stride);
  const named = spacing.holes.slice(0, HOLES_NAMED).map((n) => {
    const [low, high] = [n, n + 1].map((edge) => stack.positionsMm[edge][axis]).sort((a, b) => a - b);
    const count = slicesInHole(spacing, n).length;
    return (
      `${count === 1 ? '1 slice is' : `${count} slices are`} missing between ${'xyz'[axis]} = ${mm(low)} and ` +
      `${mm(high)} mm. The gap is left empty: a finding in it cannot be seen.`
    );
  });
  const others = spacing.holes.length - named.length;
  return others > 0 ? [...named, `Slices are missing in ${others} more places.`] : named;
}

function unevenWarning({ spacing: { places, spacingMm, holes } }: StackPlan): string {
  const stepsMm = places
    .slice(1)
    .flatMap((place, n) => (holes.includes(n) ? [] : [(place - places[n]) * spacingMm]));
  const [least, most] = [mm(Math.min(...stepsMm)), mm(Math.max(...stepsMm))];
  const cause =
    least === most
      ? 'The slice spacing is uneven across a gap'
      : `The slice spacing is uneven, from ${least} to ${most} mm`;
  return `${cause}. The scan was resampled to ${mm(spacingMm)} mm from the slices' true positions.`;
}

function shiftWarning({ tiltDegrees }: StackPlan): string {
  return tiltDegrees >= 0.05
    ? `The slices are sheared by a gantry tilt of ${tiltDegrees.toFixed(1)}°. The scan was resampled to undo it.`
    : 'The slices are shifted against one another. The scan was resampled to line them up.';
}

/** What stacking does to a scan, for those who read it. */
export function stackFacts(plan: StackPlan): Pick<ScanFacts, 'resampled' | 'missingSlices' | 'warnings'> {
  const { spacing, shifts, placement } = plan;
  const area = placement.grid.size[0] * placement.grid.size[1];
  // A gap in a sagittal or coronal stack crosses every axial slice, so only the warning can name it.
  const lacking = Math.abs(placement.strides[2]) === area ? spacing.holes : [];
  return {
    resampled: spacing.uneven || shifts !== null,
    missingSlices: lacking
      .flatMap((n) => slicesInHole(spacing, n))
      .map((k) => (placement.strides[2] < 0 ? spacing.count - 1 - k : k))
      .sort((a, b) => a - b),
    warnings: [
      ...holeWarnings(plan),
      ...(spacing.uneven ? [unevenWarning(plan)] : []),
      ...(shifts ? [shiftWarning(plan)] : []),
    ],
  };
}
