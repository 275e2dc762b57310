import type { Grid } from '../imaging/grid';

/**
 * A set of a grid's voxels, as pairs of a first index and the index after the last. The runs are in order, and
 * none crosses the end of a row or abuts another in its row.
 */
export type Runs = Uint32Array;

export interface Structure {
  /** As its file names it. `canonicalName` says what it is. */
  name: string;
  /** Empty for a label that was declared and not drawn: the thing is absent. */
  runs: Runs;
}

/** The structures drawn on one scan. They may overlap. Of what has no structure here, nothing is known. */
export interface MaskSet {
  grid: Grid;
  structures: Structure[];
}

/** Reference masks give the answers; predicted ones are a model's, for its tools to measure. */
export const MASK_KINDS = ['reference', 'predicted'] as const;
export type MaskKind = (typeof MASK_KINDS)[number];
export const MASK_KIND_LABELS: Record<MaskKind, string> = { reference: 'Reference', predicted: 'Predicted' };
