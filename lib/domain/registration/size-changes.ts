import { BLOCK } from './block-match';
import type { DisplacementField } from './displacement-field';
import type { WorkingImage } from './working-image';

/** Radii in node spacings: of the spots that are tested, and of the surroundings that they are compared with. */
const SPOT_RADII = [1, 2];
const SURROUNDINGS_RADIUS = 4;
/** The edge of a lesion pulls on blocks this much further out than the radius that found it. */
const MARGIN = 0.8;
/** Extra strain that counts as a change of size. Less is needed where the spot looks like a lung nodule. */
const LEAST_STRAIN = { nodule: 0.03, elsewhere: 0.09 };
const SOLID_HU = -200;
const LUNG_HU = -600;

/** Whether the block holds something solid, with lung on at least four of its six sides. */
function looksLikeNodule({ grid, hu }: WorkingImage, block: number[], radius: number): boolean {
  const huAt = (offset: number[]) => {
    const [i, j, k] = block.map((index, a) =>
      Math.min(Math.max(index * BLOCK + offset[a], 0), grid.size[a] - 1),
    );
    return hu[i + grid.size[0] * (j + grid.size[1] * k)];
  };
  let solid = false;
  for (let at = 0; at < BLOCK ** 3 && !solid; at++) {
    solid = huAt([at % BLOCK, Math.floor(at / BLOCK) % BLOCK, Math.floor(at / BLOCK ** 2)]) > SOLID_HU;
  }
  const sides = [0, 1, 2].flatMap((a) =>
    [-1, 1].map((sign) => [0, 1, 2].map((b) => BLOCK / 2 + (a === b ? sign * (radius + 1) * BLOCK : 0))),
  );
  return solid && sides.filter((offset) => huAt(offset) < LUNG_HU).length >= 4;
}

function markBall(marked: Uint8Array, [nx, ny, nz]: number[], [i0, j0, k0]: number[], radius: number): void {
  const reach = Math.floor(radius);
  for (let k = Math.max(0, k0 - reach); k <= Math.min(nz - 1, k0 + reach); k++) {
    for (let j = Math.max(0, j0 - reach); j <= Math.min(ny - 1, j0 + reach); j++) {
      for (let i = Math.max(0, i0 - reach); i <= Math.min(nx - 1, i0 + reach); i++) {
        if (Math.hypot(i - i0, j - j0, k - k0) <= radius) marked[i + nx * (j + ny * k)] = 1;
      }
    }
  }
}

/**
 * Marks the blocks around spots that the field swells or shrinks along all three axes, unlike their surroundings.
 * Breathing seldom does that. It is the fit explaining away a lesion's change, which the reader needs to see.
 */
export function findSizeChanges(fixed: WorkingImage, { grid, vectorsMm }: DisplacementField): Uint8Array {
  const [nx, ny, nz] = grid.size;
  const strides = [3, 3 * nx, 3 * nx * ny];
  const strain = (node: number, index: number, a: number, radius: number) => {
    const before = Math.min(radius, index);
    const after = Math.min(radius, grid.size[a] - 1 - index);
    const at = 3 * node + a;
    const stretchMm = vectorsMm[at + after * strides[a]] - vectorsMm[at - before * strides[a]];
    return stretchMm / (Math.max(1, before + after) * grid.spacingMm[a]);
  };

  const marked = new Uint8Array(nx * ny * nz);
  for (let node = 0; node < marked.length; node++) {
    const block = [node % nx, Math.floor(node / nx) % ny, Math.floor(node / (nx * ny))];
    for (const radius of SPOT_RADII) {
      const extra = block.map(
        (index, a) => strain(node, index, a, radius) - strain(node, index, a, SURROUNDINGS_RADIUS),
      );
      const least = Math.max(Math.min(...extra), -Math.max(...extra));
      if (
        least > LEAST_STRAIN.elsewhere ||
        (least > LEAST_STRAIN.nodule && looksLikeNodule(fixed, block, radius))
      ) {
        markBall(marked, grid.size, block, radius + MARGIN);
      }
    }
  }
  return marked;
}
