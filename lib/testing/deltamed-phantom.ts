import type { Model } from '@/lib/domain/deltamed/network';
import { indexOf, meanOver, regionsAbove } from '@/lib/domain/deltamed/regions';
import { LPS_AXES, voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import { add, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';

export interface PhantomOptions {
  /** The part of the body that is scanned, from the body's own centre. */
  fromMm?: Vec3;
  toMm?: Vec3;
  /** Where the body's centre lies for the scanner. */
  offsetMm?: Vec3;
  lungHu?: number;
}

const SPACING_MM: Vec3 = [2, 2, 2.5];

/** A body with two lungs, from z = −80 to 80, that narrow and lean inward toward their apices. */
export function chestPhantom(options: PhantomOptions = {}): Volume {
  const { fromMm = [-130, -80, -100], toMm = [130, 80, 100], offsetMm = [0, 0, 0], lungHu = -850 } = options;
  const size = SPACING_MM.map((mm, a) => Math.round((toMm[a] - fromMm[a]) / mm) + 1) as Vec3;
  const grid: Grid = { size, spacingMm: SPACING_MM, originMm: add(fromMm, offsetMm), axes: LPS_AXES };
  const hu = new Int16Array(voxelCount(grid)).map((_, voxel) => {
    const [x, y, z] = indexOf(size, voxel).map((index, a) => fromMm[a] + index * SPACING_MM[a]);
    const inLung =
      Math.abs(x) > 15 && z > -80 && Math.hypot((Math.abs(x) - 15) / 85, y / 50, (z + 80) / 160) < 1;
    return inLung ? lungHu : Math.hypot(x / 122, y / 72) < 1 ? 40 : -1000;
  });
  return { grid, hu };
}

/** Islands of tissue: the chest wall always reaches a face of the patch. */
function islands(patch: Float32Array, size: Vec3): Float32Array {
  const found = new Float32Array(patch.length);
  const onFace = (voxel: number) =>
    indexOf(size, voxel).some((index, a) => index === 0 || index === size[a] - 1);
  for (const region of regionsAbove(patch, size, -0.15)) {
    if (!region.some(onFace)) for (const voxel of region) found[voxel] = 1;
  }
  return found;
}

/** Stands in for the network, so that tests of the geometry around it do not depend on training. */
export const thresholdModel: Model = {
  spacingMm: 1.5,
  windowHu: [-1000, 400],
  async network(patches, size) {
    if (size.some((side) => side % 8 !== 0)) throw new Error(`The network cannot take ${size.join('×')}.`);
    const [baseline, followup] = [islands(patches.baseline, size), islands(patches.followup, size)];
    const either = baseline.map((value, at) => Math.max(value, followup[at]));
    const change = new Float32Array(either.length);
    for (const region of regionsAbove(either, size, 0.5)) {
      const changed = Math.abs(meanOver(baseline, region) - meanOver(followup, region)) > 0.3;
      for (const voxel of region) change[voxel] = Number(changed);
    }
    return { baseline, followup, change };
  },
};
