import { indexToPatient, LPS_AXES, voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { AIR_HU, type Volume } from '@/lib/domain/imaging/volume';
import { seededRandom } from '@/lib/domain/random';

/** The middle of the phantom's left lung. */
export const PHANTOM_LUNG_MM: Vec3 = [38, 0, 0];

/** A small trunk with two lungs, centred on the origin. Seeds share the outline and differ in all detail. */
export function trunkPhantom(seed: number): Volume {
  const grid: Grid = { size: [92, 68, 72], spacingMm: [2, 2, 2], originMm: [-91, -67, -71], axes: LPS_AXES };
  const random = seededRandom(seed);
  const waves = Array.from({ length: 24 }, (_, index) => {
    const perMm = () => (random() - 0.5) * (0.15 + 0.035 * index);
    return { x: perMm(), y: perMm(), z: perMm(), phase: 2 * Math.PI * random() };
  });
  const [nx, ny] = grid.size;
  const hu = Int16Array.from({ length: voxelCount(grid) }, (_, at) => {
    const [x, y, z] = indexToPatient(grid, [at % nx, Math.floor(at / nx) % ny, Math.floor(at / (nx * ny))]);
    if (Math.hypot(x / 82, y / 56) > 1) return AIR_HU;
    const detail = waves.reduce(
      (sum, wave) => sum + Math.sin(wave.x * x + wave.y * y + wave.z * z + wave.phase),
      0,
    );
    const inLung = Math.hypot((Math.abs(x) - PHANTOM_LUNG_MM[0]) / 30, y / 38, z / 60) < 1;
    return inLung ? -800 + 25 * detail : 20 * detail;
  });
  return { grid, hu };
}
