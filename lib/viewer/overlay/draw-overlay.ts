import { distance } from '@/lib/domain/imaging/vector';
import { placeOf } from '@/lib/domain/measurement/figure-place';
import type { Plane } from '@/lib/domain/viewing/plane';
import { modelRings, type Ring } from '../marks';
import { depthBeyondMm } from '../measuring';
import type { Drawn, Pane } from '../pane';
import { spaceOf } from '../shown-scans';
import type { Viewer } from '../viewer';
import { drawFigure, drawRing } from './draw-figure';
import { drawAbsentRows, drawHeat, drawMask } from './draw-maps';
import { openCross, Pen } from './pen';

const MARK_COLOUR = '#38bdf8';
const SELECTED_COLOUR = '#fde047';
/** One for each reader whose evidence is shown. */
const LESION_COLOURS = ['#bef264', '#f0abfc', '#5eead4', '#fdba74', '#c4b5fd'];
const SAME_SPOT_MM = 15;

function drawRings(pen: Pen, plane: Plane, drawn: Drawn, rings: Ring[], colour: string): void {
  for (const ring of rings)
    if (depthBeyondMm(drawn, plane, ring.pointMm) <= ring.diameterMm / 2) drawRing(pen, ring, colour);
}

function drawLesions(pen: Pen, viewer: Viewer, plane: Plane, drawn: Drawn): void {
  const { measuring } = viewer;
  const { sketched } = measuring;
  const { selectedId, canMeasure } = viewer.controls.get();
  const labels = [...new Set(measuring.shown.map(({ label }) => label))];
  const figures = measuring.figuresOn(plane, drawn);
  figures.forEach(({ evidence, measurement, label }, place) => {
    if (sketched?.side === drawn.space && sketched.replacesId === evidence.id) return;
    const hasHandles = canMeasure && evidence.id === selectedId;
    const colour = hasHandles
      ? SELECTED_COLOUR
      : LESION_COLOURS[labels.indexOf(label) % LESION_COLOURS.length];
    const mask =
      measurement.tool === 'volume' && measuring.nodules.maskOf(viewer.framesOf(drawn.space), measurement);
    if (mask) drawMask(pen, mask, colour);
    const { pointMm } = placeOf(measurement);
    const line = figures
      .slice(0, place)
      .filter((other) => distance(placeOf(other.measurement).pointMm, pointMm) < SAME_SPOT_MM).length;
    // Not "L1", which is a vertebra.
    const name = [label ?? `#${evidence.number}`, evidence.source === 'deltamed' && '(DeltaMed)']
      .filter(Boolean)
      .join(' ');
    drawFigure(pen, measurement, { name, colour, hasHandles, isOutlined: Boolean(mask), line });
  });
  const offers = measuring
    .offers(drawn.space)
    .map((offer) => ({ ...offer, dashed: true, text: `#${offer.evidence.number}?` }));
  drawRings(pen, plane, drawn, offers, LESION_COLOURS[0]);
  if (sketched?.side === drawn.space && sketched.measurement.plane === plane)
    drawFigure(pen, sketched.measurement, { name: '', colour: SELECTED_COLOUR, hasHandles: true });
}

function drawMarks(pen: Pen, viewer: Viewer, plane: Plane, drawn: Drawn): void {
  const { marks, display } = viewer;
  const timepoint = spaceOf(viewer.scans, drawn.space);
  const heat = timepoint && marks.model?.heatMaps?.[timepoint];
  if (heat && !drawn.isCompared) drawHeat(pen, heat);
  viewer.masks?.draw(pen, plane, drawn);
  if (timepoint) drawRings(pen, plane, drawn, modelRings(marks, timepoint), MARK_COLOUR);
  const cursor = pen.at(viewer.view.sides[drawn.space].cursorMm);
  if (display.layout === 'planes' && !display.enlarged) {
    pen.context.strokeStyle = `${MARK_COLOUR}99`;
    pen.context.lineWidth = 1;
    pen.context.stroke(openCross(cursor, 14, 2 * Math.max(...drawn.camera.sizePx)));
  } else if (marks.spot) pen.stroke(openCross(cursor, 8, 20), MARK_COLOUR);
}

export function drawOverlay(canvas: HTMLCanvasElement, viewer: Viewer, { drawn, place }: Pane): void {
  const pen = drawn && new Pen(canvas, drawn.camera);
  if (pen && drawn) {
    drawAbsentRows(pen, drawn.picture.absentRows);
    if (viewer.display.overlays) drawMarks(pen, viewer, place.plane, drawn);
    if (viewer.display.overlays && !drawn.isCompared) drawLesions(pen, viewer, place.plane, drawn);
  }
  if (!pen?.hasDrawn && canvas.width > 0) canvas.width = canvas.height = 0;
}
