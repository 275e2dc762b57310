import { encode } from 'fast-png';
import type { AxialSlice } from '@/lib/domain/cohort/head-scan';

const SIDE = 192;
/** Wide enough to show lung, soft tissue and bone at once. */
const [BLACK_HU, WHITE_HU] = [-1000, 600];

/** A square grey PNG, true to scale, with the patient's right on the left. */
export function thumbnailPng({ hu, columns, rows, pixelMm }: AxialSlice): Uint8Array {
  const stepMm = Math.max(columns * pixelMm[0], rows * pixelMm[1]) / SIDE;
  const source = (at: number, count: number, mm: number): number =>
    Math.floor(count / 2 + ((at + 0.5 - SIDE / 2) * stepMm) / mm);
  const data = new Uint8ClampedArray(SIDE * SIDE);
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const [i, j] = [source(x, columns, pixelMm[0]), source(y, rows, pixelMm[1])];
      if (i < 0 || j < 0 || i >= columns || j >= rows) continue;
      data[y * SIDE + x] = (255 * (hu[j * columns + i] - BLACK_HU)) / (WHITE_HU - BLACK_HU);
    }
  }
  return encode({ width: SIDE, height: SIDE, data, channels: 1, depth: 8 });
}
