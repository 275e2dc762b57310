import { patientToIndex, type Grid } from '@/lib/domain/imaging/grid';
import { add, distance, dot, scale, subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Segment } from '@/lib/domain/measurement/evidence';
import { middleOf } from '@/lib/domain/measurement/figure-place';
import { PLANE_AXES, type Plane } from '@/lib/domain/viewing/plane';
import type { Dataset } from '../dataset';
import { item } from './content-items';

/** A scan as its DICOM instances, which are axial slices. */
export interface ReferencedScan {
  grid: Grid;
  /** Null where the source gave no geometry, so that the images have no place in the patient. */
  frameOfReferenceUid: string | null;
  /** By slice, the class and instance UIDs. A slice that the source lacked has none. */
  images: Map<number, Dataset>;
}

export interface Shape {
  type: 'POINT' | 'POLYLINE' | 'ELLIPSE';
  pointsMm: Vec3[];
}

/** In slices. */
const ON_SLICE = 1e-3;

/** The ends of the major axis, then those of the minor. */
export function ellipseIn({ axes }: Grid, plane: Plane, cornersMm: Segment): Shape {
  const centre = middleOf(cornersMm);
  const ends = [PLANE_AXES[plane].across, PLANE_AXES[plane].down].map((axis): Segment => {
    const radius = scale(axes[axis], Math.abs(dot(subtract(cornersMm[0], centre), axes[axis])));
    return [subtract(centre, radius), add(centre, radius)];
  });
  return { type: 'ELLIPSE', pointsMm: ends.sort((a, b) => distance(...b) - distance(...a)).flat() };
}

/**
 * The values of the items that say where a shape is. On one slice it is in that image's pixels, which every
 * viewer can draw. Otherwise it is in the patient's millimetres, with the nearest image beside it.
 */
export function placeShape(
  { grid, frameOfReferenceUid, images }: ReferencedScan,
  { type, pointsMm }: Shape,
): { coordinates: Dataset | null; nearestImage: Dataset | null } {
  const indices = pointsMm.map((point) => patientToIndex(grid, point));
  const middle = indices.reduce((sum, [, , k]) => sum + k, 0) / indices.length;
  const slice = [...images.keys()].reduce((a, b) => (Math.abs(b - middle) < Math.abs(a - middle) ? b : a));
  const image: Dataset = { ValueType: 'IMAGE', ReferencedSOPSequence: [{ ...images.get(slice) }] };
  if (indices.every(([, , k]) => Math.abs(k - slice) < ON_SLICE)) {
    // DICOM counts from the corner of the first pixel, and the grid from its centre.
    const GraphicData = indices.flatMap(([i, j]) => [i + 0.5, j + 0.5]);
    const ContentSequence = [item('SELECTED FROM', 'source', image)];
    return {
      coordinates: { ValueType: 'SCOORD', GraphicType: type, GraphicData, ContentSequence },
      nearestImage: null,
    };
  }
  const inPatient = {
    ValueType: 'SCOORD3D',
    GraphicType: type,
    GraphicData: pointsMm.flat(),
    ReferencedFrameOfReferenceUID: frameOfReferenceUid,
  };
  return { coordinates: frameOfReferenceUid ? inPatient : null, nearestImage: image };
}
