import { add, cross, distance, dot, normalize, scale, subtract, type Vec3 } from '../imaging/vector';
import { isPadding } from '../imaging/volume';
import { patientToPixel } from '../viewing/plane';
import type { Section } from '../viewing/section';
import type { Figure, Segment } from './evidence';

export const lengthFigure = (endsMm: Segment): Figure => ({
  tool: 'length',
  endsMm,
  lengthMm: distance(...endsMm),
});

/** The second axis is made square to the first, through `throughMm`. Whichever is longer is the long axis. */
export function axesFigure(first: Segment, second: Segment, throughMm: Vec3, { sheet }: Section): Figure {
  const across = normalize(cross(cross(sheet.right, sheet.down), subtract(first[1], first[0])));
  const [from, to] = second.map((end) =>
    add(throughMm, scale(across, dot(subtract(end, throughMm), across))),
  );
  const [longEndsMm, shortEndsMm] = [first, [from, to] as Segment].sort(
    (a, b) => distance(...b) - distance(...a),
  );
  return {
    tool: 'axes',
    longEndsMm,
    shortEndsMm,
    longMm: distance(...longEndsMm),
    shortMm: distance(...shortEndsMm),
  };
}

/** Over the voxels whose centres lie in the ellipse. Null if there are none, or if it reaches outside the scan. */
export function ellipseFigure(cornersMm: Segment, { sheet, hu }: Section): Figure | null {
  const [[x0, y0], [x1, y1]] = cornersMm.map((corner) => patientToPixel(sheet, corner));
  const [middleX, middleY, radiusX, radiusY] = [
    (x0 + x1) / 2,
    (y0 + y1) / 2,
    Math.abs(x1 - x0) / 2,
    Math.abs(y1 - y0) / 2,
  ];
  let [count, sum, squares, minHu, maxHu] = [0, 0, 0, Infinity, -Infinity];
  for (let y = Math.ceil(middleY - radiusY); y <= middleY + radiusY; y++) {
    for (let x = Math.ceil(middleX - radiusX); x <= middleX + radiusX; x++) {
      if (!(((x - middleX) / radiusX) ** 2 + ((y - middleY) / radiusY) ** 2 <= 1)) continue;
      if (x < 0 || y < 0 || x >= sheet.size[0] || y >= sheet.size[1]) return null;
      const value = hu[y * sheet.size[0] + x];
      if (isPadding(value)) return null;
      count++;
      sum += value;
      squares += value * value;
      minHu = Math.min(minHu, value);
      maxHu = Math.max(maxHu, value);
    }
  }
  if (count === 0) return null;
  const meanHu = sum / count;
  const areaMm2 = Math.PI * radiusX * sheet.spacingMm[0] * radiusY * sheet.spacingMm[1];
  const sdHu = Math.sqrt(Math.max(0, squares / count - meanHu ** 2));
  return { tool: 'ellipse', cornersMm, areaMm2, meanHu, sdHu, minHu, maxHu };
}

/** The points by which a figure can be reshaped. */
export function handlesOf(figure: Figure): Vec3[] {
  switch (figure.tool) {
    case 'point':
      return [figure.pointMm];
    case 'length':
      return figure.endsMm;
    case 'axes':
      return [...figure.longEndsMm, ...figure.shortEndsMm];
    case 'ellipse':
      return figure.cornersMm;
    case 'volume':
      return [];
  }
}

/** The figure with one of its handles moved, and measured again. */
export function reshaped(figure: Figure, handle: number, toMm: Vec3, section: Section): Figure | null {
  const [a, b, c, d] = handlesOf(figure).with(handle, toMm);
  if (figure.tool === 'point') return { tool: 'point', pointMm: a };
  if (distance(a, b) === 0) return null;
  if (figure.tool === 'length') return lengthFigure([a, b]);
  if (figure.tool === 'ellipse') return ellipseFigure([a, b], section);
  return axesFigure([a, b], [c, d], handle < 2 ? scale(add(c, d), 0.5) : toMm, section);
}
