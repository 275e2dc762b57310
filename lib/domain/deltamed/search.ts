import { voxelCount } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import { mapToFollowup } from '../registration/registration';
import { inLung } from './lung-mask';
import { networkInput, type Model } from './network';
import { centroidMm, diameterMm, meanOver, regionsAbove, shellAround } from './regions';
import type { ScanPair, Scope } from './scope';
import { forEachInCore, tileLung } from './tiles';

/** A spot worth a closer look, in the baseline's space. */
export interface Candidate {
  pointMm: Vec3;
  radiusMm: number;
}

/** Lenient, because registration may have squeezed a lesion, and the closer look decides. */
const CANDIDATE_PROBABILITY = 0.25;
const SMALLEST_CANDIDATE_MM = 3.5;
/** A nodule on the pleura or in a corner still has lung on about a third of its sides. */
const LEAST_LUNG_AROUND = 0.25;

function liesInLung({ lungs }: Scope, { registration }: ScanPair, { pointMm, radiusMm }: Candidate): boolean {
  const shell = shellAround(pointMm, radiusMm + 4);
  const aerated = shell.filter(
    (point) => inLung(lungs.baseline, point) || inLung(lungs.followup, mapToFollowup(registration, point)),
  );
  return aerated.length >= LEAST_LUNG_AROUND * shell.length;
}

/** Runs the network over the lungs, with the follow-up warped onto the baseline. Likely changes come first. */
export async function searchLungs(
  model: Model,
  pair: ScanPair,
  scope: Scope,
  onProgress: (fraction: number) => void,
): Promise<Candidate[]> {
  const tiling = tileLung(scope.sharedPointsMm, model.spacingMm, pair.baseline.grid.axes);
  const lesion = new Float32Array(voxelCount(tiling.grid));
  const change = new Float32Array(lesion.length);
  const toFollowup = (pointMm: Vec3) => mapToFollowup(pair.registration, pointMm);
  // One pair for all tiles: new ones would pile up faster than they are collected.
  const largest = Math.max(0, ...tiling.tiles.map(({ grid }) => voxelCount(grid)));
  const rooms = { baseline: new Float32Array(largest), followup: new Float32Array(largest) };
  for (const [done, tile] of tiling.tiles.entries()) {
    onProgress(done / tiling.tiles.length);
    const { grid } = tile;
    const baseline = networkInput(model, pair.baseline, grid, undefined, rooms.baseline);
    const followup = networkInput(model, pair.followup, grid, toFollowup, rooms.followup);
    const predicted = await model.network({ baseline, followup }, grid.size);
    forEachInCore(tiling, tile, (from, to) => {
      const probability = Math.max(predicted.baseline[from], predicted.followup[from]);
      // Few voxels pass, and a page of memory that is never written costs nothing.
      if (probability <= CANDIDATE_PROBABILITY) return;
      lesion[to] = probability;
      change[to] = predicted.change[from];
    });
    predicted.discard?.();
  }
  return regionsAbove(lesion, tiling.grid.size, CANDIDATE_PROBABILITY)
    .map((region) => ({
      pointMm: centroidMm(tiling.grid, region),
      radiusMm: diameterMm(tiling.grid, region) / 2,
      priority: meanOver(lesion, region) + meanOver(change, region),
    }))
    .filter(
      (candidate) => 2 * candidate.radiusMm >= SMALLEST_CANDIDATE_MM && liesInLung(scope, pair, candidate),
    )
    .sort((a, b) => b.priority - a.priority);
}
