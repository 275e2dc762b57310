import type { Grid } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import type { Timepoint, Volume } from '../imaging/volume';
import type { Calibration } from './calibration';
import { sampleOnto, type PointMap } from './sampling';

/** For each voxel, the probability of a lesion at each date, and of a lesion that changed. */
export interface Prediction extends Record<Timepoint | 'change', Float32Array> {
  /** Frees the arrays at once. Those of several tiles would otherwise wait for the collector together. */
  discard?(): void;
}

/** Takes two aligned, windowed patches. Each side is a multiple of 8, and i runs fastest. */
export type Network = (patches: Record<Timepoint, Float32Array>, size: Vec3) => Promise<Prediction>;

export interface Model {
  network: Network;
  spacingMm: number;
  windowHu: [number, number];
  calibration?: Calibration;
}

/** The network's input for one date: HU on `grid`, with the window mapped to −1..1. */
export function networkInput(
  { windowHu }: Pick<Model, 'windowHu'>,
  scan: Volume,
  grid: Grid,
  map?: PointMap,
  room?: Float32Array,
): Float32Array {
  return applyWindow(sampleOnto(scan, grid, map, room), windowHu);
}

/** In place. */
export function applyWindow(hu: Float32Array, [low, high]: Model['windowHu']): Float32Array {
  const perHu = 2 / (high - low);
  for (let at = 0; at < hu.length; at++) {
    const value = hu[at];
    hu[at] = value < low ? -1 : value > high ? 1 : (value - low) * perHu - 1;
  }
  return hu;
}

/** The mean of two looks: as given, and mirrored with the dates exchanged. It favours neither date. */
export async function predictBothWays(
  network: Network,
  patches: Record<Timepoint, Float32Array>,
  size: Vec3,
): Promise<Prediction> {
  const mirrored = { baseline: patches.followup.toReversed(), followup: patches.baseline.toReversed() };
  const first = await network(patches, size);
  const second = await network(mirrored, size);
  const mean = (a: Float32Array, b: Float32Array) => a.map((value, at) => (value + b[b.length - 1 - at]) / 2);
  const both = {
    baseline: mean(first.baseline, second.followup),
    followup: mean(first.followup, second.baseline),
    change: mean(first.change, second.change),
  };
  for (const look of [first, second]) look.discard?.();
  return both;
}
