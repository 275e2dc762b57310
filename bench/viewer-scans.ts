import { generateDemoScan } from '@/lib/domain/demo/demo-case';
import { centreMm, voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import { interpolate } from '@/lib/domain/imaging/resample';
import type { Scan } from '@/lib/domain/imaging/scan';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { AIR_HU, type Timepoint } from '@/lib/domain/imaging/volume';
import { seededRandom } from '@/lib/domain/random';

const EXTENT_MM: Vec3 = [358.4, 358.4, 300];
const NOISE_HU = 20;
const LOWEST_HU = -1024;

/** Correlated between neighbours, as a reconstruction's noise is. White noise compresses differently. */
function noiseField(columns: number, length: number, random: () => number): Float32Array {
  let noise = new Float32Array(length).map(() => random() + random() + random() - 1.5);
  for (const stride of [1, columns]) {
    const rough = noise;
    noise = rough.map((value, at) => value + 0.35 * (rough[(at + stride) % length] + rough.at(at - stride)!));
  }
  const deviation = Math.sqrt(noise.reduce((sum, value) => sum + value * value, 0) / length);
  return noise.map((value) => (value * NOISE_HU) / deviation);
}

/** The demo's first chest, enlarged, with fresh noise in every voxel so that it is no easier to compress than real CT. */
export function benchScan(timepoint: Timepoint, size: Vec3): Scan {
  const { volume: chest, facts } = generateDemoScan(0, timepoint);
  const spacingMm = EXTENT_MM.map((mm, a) => mm / size[a]) as Vec3;
  const originMm = centreMm(chest.grid).map((mm, a) => mm - ((size[a] - 1) * spacingMm[a]) / 2) as Vec3;
  const grid: Grid = { ...chest.grid, size, spacingMm, originMm };
  const [xs, ys, zs] = size.map((count, a) =>
    Float64Array.from(
      { length: count },
      (_, n) => (originMm[a] + n * spacingMm[a] - chest.grid.originMm[a]) / chest.grid.spacingMm[a],
    ),
  );
  const random = seededRandom(timepoint === 'baseline' ? 1 : 2);
  const area = size[0] * size[1];
  const noise = noiseField(size[0], 2 * area, random);
  const hu = new Int16Array(voxelCount(grid));
  let at = 0;
  for (const z of zs) {
    let noiseAt = Math.floor(random() * area);
    for (let j = 0; j < ys.length; j++) {
      for (let i = 0; i < xs.length; i++) {
        const value = interpolate(chest.hu, chest.grid.size, xs[i], ys[j], z);
        hu[at++] = Math.max(LOWEST_HU, Math.round((Number.isNaN(value) ? AIR_HU : value) + noise[noiseAt++]));
      }
    }
  }
  return { volume: { grid, hu }, facts: { ...facts, sliceThicknessMm: spacingMm[2] } };
}
