import type { LabelMap } from '../../viewing/label-map';
import type { Vec2 } from '../../viewing/plane';

const SPOKES = 180;
/** Each spoke is averaged with this many on either side: the longest chord of a raw outline is one between two specks of noise. */
const NEIGHBOURS = 4;
/** A chord counts as square to the long axis within a degree. */
const SQUARE_COSINE = Math.sin(Math.PI / 180);

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** In cells, around the section's centroid. */
function smoothOutline(section: Uint8Array, width: number): Vec2[] {
  const cells = [...section.keys()].filter((at) => section[at]);
  const [x, y] = [mean(cells.map((at) => at % width)), mean(cells.map((at) => Math.floor(at / width)))];
  const directions = Array.from({ length: SPOKES }, (_, n): Vec2 => [
    Math.cos((2 * Math.PI * n) / SPOKES),
    Math.sin((2 * Math.PI * n) / SPOKES),
  ]);
  const radii = directions.map(([dx, dy]) => {
    for (let radius = width; radius > 0; radius -= 0.1) {
      const [i, j] = [Math.round(x + radius * dx), Math.round(y + radius * dy)];
      if (i >= 0 && i < width && section[j * width + i]) return radius;
    }
    return 0;
  });
  return directions.map(([dx, dy], n) => {
    const radius = mean(
      Array.from(
        { length: 2 * NEIGHBOURS + 1 },
        (_, near) => radii[(n + near - NEIGHBOURS + SPOKES) % SPOKES],
      ),
    );
    return [radius * dx, radius * dy];
  });
}

/** The longest diameter of a mask's largest axial section, and its longest chord square to that. The grid is isotropic. */
export function sectionAxes({ grid, values }: LabelMap): { longMm: number; shortMm: number } {
  const [nx, ny, nz] = grid.size;
  const sections = Array.from({ length: nz }, (_, k) => values.subarray(k * nx * ny, (k + 1) * nx * ny));
  const areas = sections.map((section) => section.reduce((sum, value) => sum + value, 0));
  const outline = smoothOutline(sections[areas.indexOf(Math.max(...areas))], nx);
  const chords = outline
    .flatMap(([x, y], place) =>
      outline.slice(place + 1).map(([toX, toY]) => [toX - x, toY - y, Math.hypot(toX - x, toY - y)]),
    )
    .sort((a, b) => b[2] - a[2]);
  const [longX, longY, long] = chords[0];
  const short =
    chords.find(([x, y, length]) => Math.abs(x * longX + y * longY) <= SQUARE_COSINE * long * length)?.[2] ??
    0;
  return { longMm: long * grid.spacingMm[0], shortMm: short * grid.spacingMm[0] };
}
