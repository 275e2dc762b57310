import {
  centreMm,
  covers,
  indexToPatient,
  LPS_AXES,
  patientToIndex,
  type Grid,
} from '@/lib/domain/imaging/grid';
import { resample, sampleHu } from '@/lib/domain/imaging/resample';
import { add, distance, scale, subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';
import { gaussian, seededRandom } from '@/lib/domain/random';
import { mapToBaseline, mapToFollowup, type Registration } from '@/lib/domain/registration/registration';

export interface Landmark {
  baselineMm: Vec3;
  followupMm: Vec3;
}

export interface WarpOptions {
  /** Between the two frames of reference. */
  offsetMm?: Vec3;
  /** About the long axis of the body. */
  turnDegrees?: number;
  /** The largest motion along the body; across it there is a third as much. */
  breathMm?: number;
  /** The end of the body that loses a quarter of the slices. */
  cut?: 'head' | 'feet' | null;
  sliceMm?: number;
  noiseHu?: number;
}

export interface WarpedCopy {
  followup: Volume;
  /** Random points of the body, lungs included, that both scans show. */
  landmarks: Landmark[];
}

const LANDMARK_COUNT = 500;
const PADDING_HU = -2048;

function followupGrid(grid: Grid, offsetMm: Vec3, cut: WarpOptions['cut'], sliceMm: number): Grid {
  const lengthMm = grid.size[2] * grid.spacingMm[2];
  return {
    size: [grid.size[0], grid.size[1], Math.floor(((cut ? 0.75 : 1) * lengthMm) / sliceMm)],
    spacingMm: [grid.spacingMm[0], grid.spacingMm[1], sliceMm],
    originMm: add(indexToPatient(grid, [0, 0, cut === 'feet' ? grid.size[2] / 4 : 0]), offsetMm),
    axes: grid.axes,
  };
}

/** Whether tissue lies on all four sides of the point, as it does for lung and not for the table or the air. */
function insideBody(volume: Volume, pointMm: Vec3): boolean {
  return [0, 1, 2, 3].every((side) => {
    let tissueMm = 0;
    for (let mm = 0; mm < 300; mm += 2) {
      const signedMm = side & 1 ? mm : -mm;
      if (sampleHu(volume, add(pointMm, side & 2 ? [0, signedMm, 0] : [signedMm, 0, 0])) > -300)
        tissueMm += 2;
    }
    return tissueMm >= 10;
  });
}

/** A follow-up made from the baseline by a known smooth warp, which no affine map comes near. */
export function warpedCopy(baseline: Volume, options: WarpOptions = {}): WarpedCopy {
  const { offsetMm = [31, -47, 640], turnDegrees = 5, breathMm = 18, cut = 'feet', noiseHu = 20 } = options;
  const grid = followupGrid(baseline.grid, offsetMm, cut, options.sliceMm ?? baseline.grid.spacingMm[2]);
  const pivotMm = centreMm(baseline.grid);
  const [cos, sin] = [Math.cos((turnDegrees * Math.PI) / 180), Math.sin((turnDegrees * Math.PI) / 180)];
  const toBaseline = (pointMm: Vec3): Vec3 => {
    const [x, y, z] = subtract(subtract(pointMm, offsetMm), pivotMm);
    return add(pivotMm, [
      cos * x - sin * y + (breathMm / 3) * Math.sin(z / 55 + y / 70),
      sin * x + cos * y + (breathMm / 3) * Math.cos(x / 50) * Math.sin(z / 65 + 1),
      z + breathMm * Math.sin(z / 80) * Math.cos(x / 110) * Math.cos(y / 90),
    ]);
  };

  const random = seededRandom(1);
  const followup = resample(baseline, grid, { mapMm: toBaseline, outsideHu: PADDING_HU });
  followup.hu.forEach((hu, at) => (followup.hu[at] = hu + noiseHu * gaussian(random)));

  const landmarks: Landmark[] = [];
  for (let tries = 0; tries < 100 * LANDMARK_COUNT && landmarks.length < LANDMARK_COUNT; tries++) {
    const followupMm = indexToPatient(grid, grid.size.map((count) => random() * (count - 1)) as Vec3);
    const baselineMm = toBaseline(followupMm);
    if (covers(baseline.grid, baselineMm) && insideBody(baseline, baselineMm)) {
      landmarks.push({ baselineMm, followupMm });
    }
  }
  return { followup, landmarks };
}

export interface ErrorSummary {
  medianMm: number;
  meanMm: number;
  worstMm: number;
  n: number;
}

export function summarizeErrors(errorsMm: number[]): ErrorSummary {
  const sorted = errorsMm.toSorted((a, b) => a - b);
  const n = sorted.length;
  return {
    medianMm: (sorted[(n - 1) >> 1] + sorted[n >> 1]) / 2,
    meanMm: sorted.reduce((sum, mm) => sum + mm, 0) / n,
    worstMm: sorted[n - 1],
    n,
  };
}

export function landmarkErrors(registration: Registration, landmarks: Landmark[]): ErrorSummary {
  return summarizeErrors(
    landmarks.map(({ baselineMm, followupMm }) =>
      distance(mapToFollowup(registration, baselineMm), followupMm),
    ),
  );
}

/** A copy with a solid ball of soft tissue in it. */
export function withNodule({ grid, hu }: Volume, centre: Vec3, diameterMm: number): Volume {
  const planted = hu.slice();
  const [nx, ny] = grid.size;
  const [low, high] = [-1, 1].map((sign) =>
    patientToIndex(grid, centre).map((index, a) =>
      Math.min(Math.max(Math.round(index + (sign * diameterMm) / grid.spacingMm[a]), 0), grid.size[a] - 1),
    ),
  );
  for (let k = low[2]; k <= high[2]; k++) {
    for (let j = low[1]; j <= high[1]; j++) {
      for (let i = low[0]; i <= high[0]; i++) {
        const depthMm = diameterMm / 2 - distance(indexToPatient(grid, [i, j, k]), centre);
        const at = i + nx * (j + ny * k);
        planted[at] += Math.min(Math.max(depthMm + 0.5, 0), 1) * (30 - hu[at]);
      }
    }
  }
  return { grid, hu: planted };
}

/** The mean diameter that a ball in the follow-up has once it is carried into the baseline. */
export function alignedDiameterMm(registration: Registration, centre: Vec3, diameterMm: number): number {
  const acrossMm = LPS_AXES.map((axis) => {
    const radiusMm = scale(axis, diameterMm / 2);
    return distance(
      mapToBaseline(registration, add(centre, radiusMm)),
      mapToBaseline(registration, subtract(centre, radiusMm)),
    );
  });
  return (acrossMm[0] + acrossMm[1] + acrossMm[2]) / 3;
}
