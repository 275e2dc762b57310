import type { HeatMap } from '@/lib/domain/deltamed/result';
import { indexToPatient, patientToIndex } from '@/lib/domain/imaging/grid';
import { add, scale, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Pane } from './pane';

export interface Marker {
  pointMm: Vec3;
  diameterMm: number;
  /** The lesion is not there on this date. */
  absent: boolean;
}

/** Scan pixels to one pixel of the drawn heat map, which is coarser than the scan anyway. */
const HEAT_STEP = 2;
const HEAT_FLOOR = 25;
/** The ring stands off the lesion, so that it hides no margin. */
const MARKER_GAP_MM = 7;

function heatSlice(pane: Pane, heat: HeatMap, k: number): OffscreenCanvas {
  const { grid } = pane.scan;
  const [width, height] = grid.size.map((size) => Math.ceil(size / HEAT_STEP));
  const at = (i: number, j: number): Vec3 =>
    patientToIndex(heat.grid, indexToPatient(grid, [i * HEAT_STEP, j * HEAT_STEP, k]));
  const [origin, nextI, nextJ] = [at(0, 0), at(1, 0), at(0, 1)];
  const [nx, ny, nz] = heat.grid.size;
  const image = new ImageData(width, height);
  for (let j = 0; j < height; j++) {
    for (let i = 0; i < width; i++) {
      const along = (a: number): number =>
        Math.round(origin[a] + i * (nextI[a] - origin[a]) + j * (nextJ[a] - origin[a]));
      const [x, y, z] = [along(0), along(1), along(2)];
      const value =
        x < 0 || y < 0 || z < 0 || x >= nx || y >= ny || z >= nz ? 0 : heat.values[(z * ny + y) * nx + x];
      if (value >= HEAT_FLOOR)
        image.data.set([255, 220 - 0.65 * value, 0, 0.55 * value], 4 * (j * width + i));
    }
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}

function drawHeat(context: CanvasRenderingContext2D, pane: Pane, heat: HeatMap, k: number): void {
  const at = (i: number, j: number): number[] =>
    pane.toCanvas(indexToPatient(pane.scan.grid, [i * HEAT_STEP, j * HEAT_STEP, k]));
  const [[x, y], [ix, iy], [jx, jy]] = [at(0, 0), at(1, 0), at(0, 1)];
  context.save();
  context.transform(ix - x, iy - y, jx - x, jy - y, x, y);
  context.drawImage(heatSlice(pane, heat, k), -0.5, -0.5);
  context.restore();
}

function drawMarker(context: CanvasRenderingContext2D, pane: Pane, marker: Marker, k: number): void {
  const { grid } = pane.scan;
  const awayMm = Math.abs(patientToIndex(grid, marker.pointMm)[2] - k) * grid.spacingMm[2];
  if (awayMm > Math.max(marker.diameterMm, grid.spacingMm[2]) / 2 + 0.01) return;
  const [x, y] = pane.toCanvas(marker.pointMm);
  const [edgeX, edgeY] = pane.toCanvas(
    add(marker.pointMm, scale(grid.axes[0], marker.diameterMm / 2 + MARKER_GAP_MM)),
  );
  context.strokeStyle = '#38bdf8';
  context.lineWidth = 1.5;
  context.setLineDash(marker.absent ? [4, 4] : []);
  context.beginPath();
  context.arc(x, y, Math.hypot(edgeX - x, edgeY - y), 0, 2 * Math.PI);
  context.stroke();
}

/** On a canvas of its own, so that the scan's pixels are never altered. */
export function drawOverlay(
  canvas: HTMLCanvasElement,
  pane: Pane,
  heat: HeatMap | null,
  marker: Marker | null,
): void {
  const context = canvas.getContext('2d');
  const isBlank = (!heat && !marker) || pane.shownSlice === null;
  // A canvas without pixels costs the compositor nothing while the reader scrolls.
  canvas.width = isBlank ? 0 : pane.element.clientWidth * devicePixelRatio;
  canvas.height = isBlank ? 0 : pane.element.clientHeight * devicePixelRatio;
  if (!context || isBlank || pane.shownSlice === null) return;
  context.scale(devicePixelRatio, devicePixelRatio);
  if (heat) drawHeat(context, pane, heat, pane.shownSlice);
  if (marker) drawMarker(context, pane, marker, pane.shownSlice);
}
