import type { Vec3 } from '@/lib/domain/imaging/vector';
import { sliceAt, sliceSpacingMm, type Plane } from '@/lib/domain/viewing/plane';
import {
  absentRows,
  sectionOf,
  slabLayers,
  slabOf,
  type Projection,
  type Section,
  type Slices,
} from '@/lib/domain/viewing/section';
import type { Frames } from './loading/frames';

export interface PictureOrder {
  frames: Frames;
  plane: Plane;
  cursorMm: Vec3;
  slab: { projection: Projection; thicknessMm: number } | null;
}

/** The voxels that a pane shows, and all that must be said of them. */
export interface Picture extends Section {
  slices: Slices;
  /** In the scan's own grid, also where the picture was cut from a coarser one. */
  slice: number;
  layers: number[];
  projection: Projection | null;
  thicknessMm: number;
  isCoarse: boolean;
  /** Slices that a slab lacks, and rows that another plane lacks. */
  absentLayers: number;
  absentRows: [number, number][];
}

export const isOriginal = ({ plane, slab }: PictureOrder): boolean => plane === 'axial' && !slab;
export const isComplete = (picture: Picture): boolean =>
  picture.absentLayers + picture.absentRows.length === 0;

/** A thin axial slice is always the original. All else comes from the whole scan, which for a very large one is coarse. */
export function makePicture(order: PictureOrder): Picture {
  const { frames, plane, cursorMm, slab } = order;
  const { grid, facts } = frames.scan;
  const slices: Slices = isOriginal(order) ? { grid, peek: (k) => frames.peek(k) } : frames.whole;
  const { slice } = sliceAt(slices.grid, plane, cursorMm);
  const layers = slab ? slabLayers(slices.grid, plane, slice, slab.thicknessMm) : [slice];
  return {
    ...(slab ? slabOf(slices, plane, slice, layers, slab.projection) : sectionOf(slices, plane, slice)),
    slices,
    slice: sliceAt(grid, plane, cursorMm).slice,
    layers,
    projection: slab?.projection ?? null,
    thicknessMm:
      (isOriginal(order) ? facts.sliceThicknessMm : null) ??
      layers.length * sliceSpacingMm(slices.grid, plane),
    isCoarse: !isOriginal(order) && frames.whole.step > 1,
    absentLayers: plane === 'axial' ? layers.filter((k) => !slices.peek(k)).length : 0,
    absentRows: absentRows(slices, plane),
  };
}
