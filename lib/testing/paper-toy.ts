import { indexOf } from '@/lib/domain/deltamed/regions';
import { LPS_AXES, voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import type { Volume } from '@/lib/domain/imaging/volume';

/** A tiny SigLIP and Gemma 3 that training/tests/make_fixture.py trained on toy scans, with PyTorch's answers. */
export const TINY_PACKAGE = 'workers/paper-fixture';

export interface ToyAnswers {
  /** For the test patient, when the mass comes and when it goes. */
  comes: { text: string; tokens: number[] };
  goes: { text: string; tokens: number[] };
}

/** Two lungs in a body. Patient 0 is the test patient. */
export function toyScan(withMass: boolean, patient = 0): Volume {
  const grid: Grid = { size: [48, 40, 6], spacingMm: [1, 1, 1], originMm: [0, 0, 0], axes: LPS_AXES };
  const hu = new Int16Array(voxelCount(grid)).map((_, voxel) => {
    const [x, y, z] = indexOf(grid.size, voxel);
    const lung = (Math.abs(x - 24) - 11) ** 2 * 2 + (y - 20) ** 2 < 150 + 4 * patient;
    const mass = withMass && (x - 12 - (patient % 3)) ** 2 + (y - 17 - (patient % 5)) ** 2 < 30;
    return (lung && !mass ? -850 : 40) + ((7 * x + 13 * y + 29 * z + patient * x * y) % 41);
  });
  return { grid, hu };
}
