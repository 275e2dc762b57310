import { patientToIndex } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import { pixelToPatient, type Sheet } from './plane';
import { NO_DATA, type Slices } from './section';

/** The mapping is smooth and slow to evaluate, so it is taken at nodes this far apart and is bilinear between them. */
const NODE_SPACING_MM = 6;

/** Trilinear at a continuous index. The outer half voxel repeats the edge. */
function sample(slices: (Int16Array | undefined)[], size: Vec3, x: number, y: number, z: number): number {
  const nx = size[0];
  if (!(x >= -0.5 && y >= -0.5 && z >= -0.5 && x <= nx - 0.5 && y <= size[1] - 0.5 && z <= size[2] - 0.5))
    return NO_DATA;
  const i = x | 0;
  const j = y | 0;
  const k = z | 0;
  const near = slices[k];
  const far = z - k > 1e-3 && k < size[2] - 1 ? slices[k + 1] : near;
  if (!near || !far) return NO_DATA;
  const at = j * nx + i;
  const di = x > i && i < nx - 1 ? 1 : 0;
  const dj = y > j && j < size[1] - 1 ? nx : 0;
  const a = near[at] + (x - i) * (near[at + di] - near[at]);
  const b = near[at + dj] + (x - i) * (near[at + dj + di] - near[at + dj]);
  const c = far[at] + (x - i) * (far[at + di] - far[at]);
  const d = far[at + dj] + (x - i) * (far[at + dj + di] - far[at + dj]);
  const nearHu = a + (y - j) * (b - a);
  return Math.round(nearHu + (z - k) * (c + (y - j) * (d - c) - nearHu));
}

/** What a scan shows at each pixel of a sheet that lies in another scan. `mapMm` leads from the sheet to the scan. */
export function warpSection(
  { grid, peek }: Slices,
  sheet: Sheet,
  mapMm: (pointMm: Vec3) => Vec3,
): Int16Array {
  const [width, height] = sheet.size;
  const [stepX, stepY] = sheet.spacingMm.map((mm) => Math.max(1, Math.round(NODE_SPACING_MM / mm)));
  const nodeRow = (y: number): Vec3[] =>
    Array.from({ length: Math.ceil(width / stepX) + 1 }, (_, node) =>
      patientToIndex(grid, mapMm(pixelToPatient(sheet, [node * stepX, y]))),
    );
  const slices = Array.from({ length: grid.size[2] }, (_, k) => peek(k));
  const hu = new Int16Array(width * height);
  let below = nodeRow(0);
  for (let top = 0; top < height; top += stepY) {
    const above = below;
    below = nodeRow(top + stepY);
    const row = new Float64Array(3 * above.length);
    for (let y = top; y < Math.min(height, top + stepY); y++) {
      for (let n = 0; n < row.length; n++) {
        const from = above[(n / 3) | 0][n % 3];
        row[n] = from + ((y - top) / stepY) * (below[(n / 3) | 0][n % 3] - from);
      }
      for (let x = 0; x < width; x++) {
        const n = 3 * ((x / stepX) | 0);
        const share = (x % stepX) / stepX;
        const i = row[n] + share * (row[n + 3] - row[n]);
        const j = row[n + 1] + share * (row[n + 4] - row[n + 1]);
        const k = row[n + 2] + share * (row[n + 5] - row[n + 2]);
        hu[y * width + x] = sample(slices, grid.size, i, j, k);
      }
    }
  }
  return hu;
}
