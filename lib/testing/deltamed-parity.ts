import { applyWindow, type Model, type Network } from '@/lib/domain/deltamed/network';
import { indexOf } from '@/lib/domain/deltamed/regions';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import fixture from '@/workers/deltamed-parity.fixture.json';

const size = fixture.size as Vec3;

/** The input of training/deltamed/parity.py: a ball in textured lung. */
function parityInput(radiusVoxels: number, windowHu: Model['windowHu']): Float32Array {
  const hu = Float32Array.from({ length: size[0] * size[1] * size[2] }, (_, voxel) => {
    const [x, y, z] = indexOf(size, voxel);
    const inside = (x - 18) ** 2 + (y - 11) ** 2 + (z - 8) ** 2 <= radiusVoxels ** 2;
    return (inside ? 0 : -870) + ((7 * x + 13 * y + 29 * z + x * y) % 41);
  });
  return applyWindow(hu, windowHu);
}

/** A network's answer at the voxels for which the fixture has PyTorch's. */
export async function parityAnswer(network: Network, windowHu: Model['windowHu']): Promise<number[]> {
  const [baseline, followup] = fixture.radiiVoxels.map((radius) => parityInput(radius, windowHu));
  const heads = await network({ baseline, followup }, size);
  return [...heads.baseline, ...heads.followup, ...heads.change].filter(
    (_, at) => at % fixture.keepEvery === 0,
  );
}
