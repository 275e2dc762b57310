import type { DisplacementField } from './displacement-field';

/** No breath squeezes tissue to less than this share of its length. */
const LEAST_STRETCH = 0.35;
const MOST_PASSES = 20;

/** Pushes apart neighbouring nodes that come too near or change places, so that the mapping has an inverse. */
export function unfold({ grid, vectorsMm }: DisplacementField): void {
  const strides = [3, 3 * grid.size[0], 3 * grid.size[0] * grid.size[1]];
  for (let pass = 0, moved = true; moved && pass < MOST_PASSES; pass++) {
    moved = false;
    for (let a = 0; a < 3; a++) {
      const stride = strides[a];
      const span = stride * grid.size[a];
      const mostSqueezeMm = (1 - LEAST_STRETCH) * grid.spacingMm[a];
      for (let start = 0; start < vectorsMm.length; start += span) {
        for (let at = start + a; at < start + span - stride; at += 3) {
          const excessMm = vectorsMm[at] - vectorsMm[at + stride] - mostSqueezeMm;
          if (excessMm < 0.01) continue;
          vectorsMm[at] -= 0.6 * excessMm;
          vectorsMm[at + stride] += 0.6 * excessMm;
          moved = true;
        }
      }
    }
  }
}
