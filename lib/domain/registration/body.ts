import { indexToPatient } from '@/lib/domain/imaging/grid';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { AIR_HU } from '@/lib/domain/imaging/volume';
import type { WorkingImage } from './working-image';

const TISSUE_HU = -300;
/** The shell of a table, a blanket or a cable is thinner than this; a chest wall is not. */
const THINNEST_TISSUE_MM = 10;
const SKIN_MARGIN_MM = 8;
/** Smoothed lung is mostly above this, and the air around the patient below. */
const THINNEST_LUNG_HU = -950;
const LEAST_LUNG_SHARE = 0.7;

type LineEdit = (mask: Uint8Array, start: number, stride: number, count: number) => void;

function editRowsAndColumns(mask: Uint8Array, nx: number, ny: number, edit: LineEdit): void {
  for (let j = 0; j < ny; j++) edit(mask, j * nx, 1, nx);
  for (let i = 0; i < nx; i++) edit(mask, i, nx, ny);
}

/** A run that touches the image's edge stays: the scan may have been cropped there. */
const dropRunsUnder =
  (length: number): LineEdit =>
  (mask, start, stride, count) => {
    for (let end = 0, run = 0; end < count; end++) {
      if (mask[start + end * stride]) {
        run++;
        continue;
      }
      if (run < length && run < end) for (; run > 0; run--) mask[start + (end - run) * stride] = 0;
      run = 0;
    }
  };

const fillSpan =
  (margin: number): LineEdit =>
  (mask, start, stride, count) => {
    let first = 0;
    let last = count - 1;
    while (first < count && !mask[start + first * stride]) first++;
    if (first === count) return;
    while (!mask[start + last * stride]) last--;
    for (let at = Math.max(0, first - margin); at <= Math.min(count - 1, last + margin); at++) {
      mask[start + at * stride] = 1;
    }
  };

/** A narrow field of view cuts through the lungs, leaving no chest wall beyond them to span. */
function addOpenLung(mask: Uint8Array, hu: Float32Array): void {
  const first = mask.indexOf(1);
  if (first < 0) return;
  for (const [start, end] of [
    [0, first],
    [mask.lastIndexOf(1) + 1, mask.length],
  ]) {
    let known = 0;
    let lung = 0;
    for (let at = start; at < end; at++) {
      if (!Number.isNaN(hu[at])) known++;
      if (hu[at] > THINNEST_LUNG_HU) lung++;
    }
    if (known >= 4 && lung > LEAST_LUNG_SHARE * known) mask.fill(1, start, end);
  }
}

/**
 * Turns what lies around the patient into air, and crops to the rest: the table does not move with the patient.
 * Spans are filled, not holes, because the lungs of a cropped scan are open to its edge.
 */
export function isolateBody(image: WorkingImage): WorkingImage {
  const [nx, ny, nz] = image.grid.size;
  const pixelMm = image.grid.spacingMm[0];
  const mask = new Uint8Array(image.hu.length);
  for (let at = 0; at < mask.length; at++) mask[at] = image.hu[at] > TISSUE_HU ? 1 : 0;
  const low: Vec3 = [nx, ny, nz];
  const high: Vec3 = [-1, -1, -1];
  for (let k = 0; k < nz; k++) {
    const slice = mask.subarray(k * nx * ny, (k + 1) * nx * ny);
    editRowsAndColumns(slice, nx, ny, dropRunsUnder(THINNEST_TISSUE_MM / pixelMm));
    editRowsAndColumns(slice, nx, ny, dropRunsUnder(THINNEST_TISSUE_MM / pixelMm));
    editRowsAndColumns(slice, nx, ny, fillSpan(0));
    for (let start = k * nx * ny; start < (k + 1) * nx * ny; start += nx) {
      addOpenLung(mask.subarray(start, start + nx), image.hu.subarray(start, start + nx));
    }
    editRowsAndColumns(slice, nx, ny, fillSpan(Math.ceil(SKIN_MARGIN_MM / pixelMm)));
    for (let j = 0; j < ny; j++) {
      const row = slice.subarray(j * nx, (j + 1) * nx);
      if (!row.includes(1)) continue;
      [row.indexOf(1), j, k].forEach((index, a) => (low[a] = Math.min(low[a], index)));
      [row.lastIndexOf(1), j, k].forEach((index, a) => (high[a] = Math.max(high[a], index)));
    }
  }
  if (high[0] < 0) return image;

  const size = high.map((index, a) => index - low[a] + 1) as Vec3;
  const hu = new Float32Array(size[0] * size[1] * size[2]);
  let out = 0;
  for (let k = low[2]; k <= high[2]; k++) {
    for (let j = low[1]; j <= high[1]; j++) {
      for (let at = low[0] + nx * (j + ny * k), end = at + size[0]; at < end; at++) {
        hu[out++] = mask[at] || Number.isNaN(image.hu[at]) ? image.hu[at] : AIR_HU;
      }
    }
  }
  return { grid: { ...image.grid, size, originMm: indexToPatient(image.grid, low) }, hu };
}
