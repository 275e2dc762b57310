import type { Canvas } from './canvas';
import type { Point } from './curve';

const LINES_PER_ROW = 3;

/** Paints an outline on slice k with the loaded brush. Coverage is exact along x and sampled along y. */
export function fillPolygon(canvas: Canvas, k: number, outlineMm: Point[]): void {
  const { size, originMm, spacingMm } = canvas.grid;
  const [width, height] = size;
  const crossings = new Array<number[] | undefined>(height * LINES_PER_ROW);
  let firstLine = Infinity;
  let endLine = 0;
  const corners = outlineMm.map(([x, y]) => [
    (x - originMm[0]) / spacingMm[0] + 0.5,
    ((y - originMm[1]) / spacingMm[1] + 0.5) * LINES_PER_ROW - 0.5,
  ]);
  for (let corner = 0; corner < corners.length; corner++) {
    const [a, b] = [corners[corner], corners[(corner + 1) % corners.length]];
    const from = Math.max(0, Math.ceil(Math.min(a[1], b[1])));
    const to = Math.min(height * LINES_PER_ROW, Math.max(a[1], b[1]));
    firstLine = Math.min(firstLine, from);
    endLine = Math.max(endLine, to);
    for (let line = from; line < to; line++) {
      const x = a[0] + ((b[0] - a[0]) * (line - a[1])) / (b[1] - a[1]);
      (crossings[line] ??= []).push(Math.max(0, Math.min(width, x)));
    }
  }

  // Each crossing is a step in coverage; a running sum along the row turns the steps into spans.
  const steps = new Float64Array(width + 2);
  for (let j = Math.floor(firstLine / LINES_PER_ROW); j * LINES_PER_ROW < endLine; j++) {
    let first = width;
    let last = 0;
    for (let line = j * LINES_PER_ROW; line < (j + 1) * LINES_PER_ROW; line++) {
      const xs = crossings[line];
      if (!xs) continue;
      if (xs.length > 2) xs.sort((a, b) => a - b);
      else if (xs[0] > xs[1]) xs.reverse();
      for (let n = 0; n < xs.length; n++) {
        const i = Math.floor(xs[n]);
        const step = (n % 2 === 0 ? 1 : -1) / LINES_PER_ROW;
        steps[i] += step * (1 - (xs[n] - i));
        steps[i + 1] += step * (xs[n] - i);
        first = Math.min(first, i);
        last = Math.max(last, i + 1);
      }
    }
    const row = (k * height + j) * width;
    for (let i = first, coverage = 0; i <= last;) {
      const start = i;
      coverage += steps[i];
      steps[i] = 0;
      while (i <= last && steps[i] === 0) i++;
      if (coverage > 1e-3) canvas.blendRun(row + start, row + Math.min(i, width), coverage);
    }
  }
}
