import { createHash } from 'node:crypto';
import type { CohortScan } from '@/lib/domain/cohort/cohort';
import type { Grid } from '@/lib/domain/imaging/grid';
import type { ScanFacts } from '@/lib/domain/imaging/scan';
import type { SliceStack, StackPlan } from '@/lib/domain/imaging/slice-stack';
import type { SourceFile } from './files/source-file';
import type { VolumeHeader } from './volume-file/volume-header';

/** It identifies the patient, and is never stored with the scan. Only DICOM fills it. */
export interface ScanIdentity {
  patientId: string | null;
  patientName: string | null;
  issuer: string | null;
  studyUid: string | null;
  seriesUid: string | null;
  frameOfReferenceUid: string | null;
  /** HH:MM:SS. */
  studyTime: string | null;
  studyDescription: string | null;
  seriesNumber: number | null;
  bodyPart: string | null;
  /** DICOM's Image Type, such as ORIGINAL, PRIMARY, AXIAL. */
  imageType: string[];
  burnedInAnnotation: boolean | null;
  /** The source gave both voxel size and orientation. */
  geometryKnown: boolean;
  /** One for each source slice, from the feet up; the frames of one file repeat its UID. */
  sopUids: string[];
}

export interface DicomSource {
  format: 'dicom';
  stack: SliceStack;
  files: (SourceFile & { sopUid: string })[];
  /** In the stack's order: an index into `files`, and the frame within that file. */
  slices: [file: number, frame: number][];
}

export interface VolumeSource {
  format: 'nifti' | 'metaimage' | 'nrrd';
  header: VolumeHeader;
  /** A table's rescale, which applies only if the voxels prove not to be Hounsfield units yet. */
  tableRescale?: { slope: number; intercept: number };
}

/** A scan whose headers have been read. Plain JSON. */
export interface FoundScan {
  /** Unique within a search, and the same when the search is repeated. */
  id: string;
  /** Its file, zip or folder, relative to the folder searched, with `/`. A zip's name precedes its entries'. */
  path: string;
  /** As it will be stored. */
  grid: Grid;
  /** Loading may add warnings about the voxel values. */
  facts: ScanFacts;
  identity: ScanIdentity;
  /** It holds absolute paths: keep it on the server. */
  source: DicomSource | VolumeSource;
}

export interface SkippedFile {
  path: string;
  reason: string;
  /** False for what is sound but no CT volume, such as a scout or a report. */
  damaged: boolean;
}

export interface ScanSearch {
  scans: FoundScan[];
  skipped: SkippedFile[];
}

export const scanId = (parts: unknown): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 12);

/** A source's slices in Hounsfield units, to be read once. */
export interface OpenVoxels {
  plan: StackPlan;
  slices: AsyncIterable<Int16Array>;
  /** After the last slice: what only the voxels could show. */
  finish(): { warnings: string[]; sourceSha256: string };
}

/** What pairing and the preview need to know of a scan. */
export const cohortScanOf = ({ id, path, grid, facts, identity }: FoundScan): CohortScan => ({
  id,
  path,
  seriesUid: identity.seriesUid,
  description: facts.description,
  kernel: facts.kernel,
  contrast: facts.contrast,
  size: grid.size,
  spacingMm: grid.spacingMm,
  spacingUnknown: facts.spacingUnknown,
  original: identity.imageType[0] !== 'DERIVED',
  notChest: null,
  warnings: facts.warnings,
});
