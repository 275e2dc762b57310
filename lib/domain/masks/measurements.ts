// What is measured in a mask set: plain data, so that questions and tools need no voxels.
import type { Grid } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import type {
  Anatomy,
  CanonicalName,
  LesionLabel,
  LesionSite,
  LesionType,
  Organ,
  Part,
  Vessel,
} from './names';

export const MEASUREMENTS_VERSION = 1;

export interface Attenuation {
  meanHu: number;
  sdHu: number;
}

/** The longest chord within any axial slice, between voxel centres, and never less than one voxel. */
export interface AxialDiameter {
  lengthMm: number;
  endsMm: [Vec3, Vec3];
  /** Counted from the feet, from 0. */
  slice: number;
}

/** Of a set of voxels that is not empty. */
export interface Region {
  voxelCount: number;
  volumeCm3: number;
  /** Padding is left out. Null if there is nothing else. */
  hu: Attenuation | null;
  centroidMm: Vec3;
  /** The lowest and highest voxel indices, both included. */
  box: { min: Vec3; max: Vec3 };
  axialDiameter: AxialDiameter;
  /** The slice with most of its voxels; the middle one of several. */
  largestSlice: number;
  /** It reaches the scan's edge, the edge of the field of view or a missing slice, so its volume is a lower bound. */
  cutByEdge: boolean;
}

/** One label exactly as drawn. */
export interface MeasuredStructure {
  name: string;
  canonical: CanonicalName | null;
  /** 26-connected. */
  components: number;
  /** Null where the label has no voxels. */
  region: Region | null;
}

/** An organ with the lesions that it hosts, whether or not its label covers them; or a part or vessel as drawn. */
export interface MeasuredAnatomy extends Region {
  /** Without any lesion's voxels. Null if nothing is left. */
  tissueHu: Attenuation | null;
}

/** A 26-connected piece of a lesion label. Pieces of several labels of one site that share voxels are one lesion. */
export interface MeasuredLesion extends Region {
  /** Its place in `lesions`, from 1. */
  number: number;
  site: LesionSite;
  /** The most specific that its labels give. */
  type: LesionType;
  labels: LesionLabel[];
  /** The organ of its site; for a kidney, the one on its side. The organ may have no mask. */
  host: Organ;
  /** Of a kidney lesion only. */
  side: 'left' | 'right' | null;
  /** The longest chord in any direction. */
  diameter3dMm: number;
  /** Of its voxels in any liver segment or part of the pancreas, the share in each; largest first. */
  parts: { name: Part; share: number }[];
  /** The organs and vessels other than its host that it touches or overlaps; widest contact first. */
  neighbours: { name: Organ | Vessel; contactMm2: number }[];
  /** The most of each vessel's circumference that it touches in any cross-section; only those above 0°, widest first. */
  vesselContacts: { name: Vessel; angleDeg: number; atMm: Vec3 }[];
}

export interface Measurements {
  formatVersion: typeof MEASUREMENTS_VERSION;
  /** Canonical: i runs to the patient's left, j to the back and k to the head. Boxes and slices count in it. */
  grid: Grid;
  structures: MeasuredStructure[];
  /** No key: not declared, so unknown. Null: declared with no voxels, so absent. */
  anatomy: Partial<Record<Anatomy, MeasuredAnatomy | null>>;
  /** The declared lesion labels, with voxels or without. */
  lesionLabels: LesionLabel[];
  /** Largest volume first. */
  lesions: MeasuredLesion[];
}

/** The lesions of two dates, by their numbers. Lesions that merged or split are one match. */
export interface LesionMatch {
  /** `not-assessable`: seen on one date, at a place that the other scan or its labels do not cover. */
  status: 'matched' | 'new' | 'resolved' | 'not-assessable';
  baseline: number[];
  followup: number[];
}
