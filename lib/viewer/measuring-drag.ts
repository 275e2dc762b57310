import { distance, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Evidence, Figure } from '@/lib/domain/measurement/evidence';
import { middleOf } from '@/lib/domain/measurement/figure-place';
import {
  axesFigure,
  ellipseFigure,
  handlesOf,
  lengthFigure,
  reshaped,
} from '@/lib/domain/measurement/figures';
import { toPatient } from '@/lib/domain/viewing/camera';
import type { Plane, Vec2 } from '@/lib/domain/viewing/plane';
import type { Drag } from './gestures';
import type { Drawn } from './pane';
import type { Viewer } from './viewer';

const HANDLE_REACH_PX = 6;
const NO_REGION = 'The ellipse must hold at least one voxel, and lie within the scan.';
const COARSE_REGION =
  'This plane is coarse, so its HU are not the scan’s own. Draw the ellipse on an axial slice.';

interface Sketch {
  /** The lesion whose figure is being changed. */
  of?: Evidence;
  figureTo(toMm: Vec3): Figure | null;
}

function sketchFrom(viewer: Viewer, plane: Plane, drawn: Drawn, from: Vec2): Sketch | null {
  const { tool, overlays } = viewer.display;
  const { camera, picture } = drawn;
  const fromMm = toPatient(camera, from);
  const editable = viewer.measuring
    .figuresOn(plane, drawn)
    .filter(
      ({ evidence, measurement }) => overlays && evidence.source === 'reader' && measurement.plane === plane,
    );

  // A small nodule's short axis starts within reach of the long one's handles, so it comes first.
  for (const { evidence, measurement } of editable) {
    if (tool !== 'axes' || measurement.tool !== 'length' || evidence.id !== viewer.controls.get().selectedId)
      continue;
    const { endsMm, lengthMm } = measurement;
    if (distance(fromMm, middleOf(endsMm)) <= lengthMm)
      return {
        of: evidence,
        figureTo: (toMm) => axesFigure(endsMm, [fromMm, toMm], middleOf([fromMm, toMm]), picture),
      };
  }
  const [nearest] = editable
    .flatMap((shown) =>
      handlesOf(shown.measurement).map((atMm, handle) => ({
        ...shown,
        handle,
        awayMm: distance(atMm, fromMm),
      })),
    )
    .sort((a, b) => a.awayMm - b.awayMm);
  if (nearest && nearest.awayMm <= HANDLE_REACH_PX * camera.mmPerPx)
    return {
      of: nearest.evidence,
      figureTo: (toMm) => reshaped(nearest.measurement, nearest.handle, toMm, picture),
    };

  if (tool === 'length' || tool === 'axes') return { figureTo: (toMm) => lengthFigure([fromMm, toMm]) };
  if (tool !== 'ellipse') return null;
  if (!picture.isCoarse) return { figureTo: (toMm) => ellipseFigure([fromMm, toMm], picture) };
  viewer.say(COARSE_REGION);
  return null;
}

/** A drag that draws a figure or reshapes one. Null if this one does neither. */
export function measuringDrag(viewer: Viewer, plane: Plane, drawn: Drawn, from: Vec2): Drag | null {
  const { measuring } = viewer;
  const side = drawn.space;
  if (drawn.isCompared || drawn.picture.projection || !measuring.allows(side, viewer.display.tool))
    return null;
  const sketch = sketchFrom(viewer, plane, drawn, from);
  if (!sketch) return null;
  let figure: Figure | null = null;
  return {
    move(to) {
      figure = sketch.figureTo(toPatient(drawn.camera, to));
      measuring.sketch(figure && { side, replacesId: sketch.of?.id, measurement: { ...figure, plane } });
    },
    end(isCompleted) {
      measuring.sketch(null);
      if (!isCompleted) return;
      if (!figure) return viewer.say(viewer.display.tool === 'ellipse' ? NO_REGION : null);
      if (figure.tool === 'length' ? figure.lengthMm === 0 : figure.tool === 'axes' && figure.shortMm === 0)
        return;
      measuring.add(side, plane, figure, sketch.of);
    },
  };
}
