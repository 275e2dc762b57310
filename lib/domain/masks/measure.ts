import { placeGrid, reorient } from '../imaging/reorient';
import type { Volume } from '../imaging/volume';
import { countComponents } from './components';
import { diameter3dMm } from './diameters';
import { findLesions, runsByCanonicalName } from './lesions';
import type { MaskSet, Runs } from './mask-set';
import { MEASUREMENTS_VERSION, type MeasuredLesion, type Measurements, type Region } from './measurements';
import { ANATOMY, canonicalName, isLesionLabel, ORGANS, PARTS_OF } from './names';
import { attenuationOf, measureRegion } from './region';
import { regridMasks, sameGrid } from './regrid';
import { countShared, difference, union } from './set-operations';
import { surroundingsOf } from './surroundings';

/** Matched by place in the patient: neither need be canonical, nor on the other's grid. */
export function measureMasks(scan: Volume, drawn: MaskSet): Measurements {
  const volume = sameGrid(scan.grid, placeGrid(scan.grid).grid) ? scan : reorient(scan);
  const { grid } = volume;
  const masks = regridMasks(drawn, grid);

  // Most organs are one label, and are measured once.
  const regions = new Map<Runs, Region | null>();
  const regionOf = (runs: Runs): Region | null => {
    if (!regions.has(runs)) regions.set(runs, measureRegion(runs, volume));
    return regions.get(runs) ?? null;
  };

  const declared = runsByCanonicalName(masks);
  for (const organ of ORGANS) {
    const parts = (PARTS_OF[organ] ?? []).map((part) => declared.get(part));
    // Parts drawn in the organ's own label map take its voxels from it.
    if (parts.length > 0 && parts.every((runs) => runs !== undefined) && !declared.get(organ)?.length)
      declared.set(organ, union(parts, grid));
  }

  const found = findLesions(declared, grid);
  const lesions = found.flatMap((lesion, at): MeasuredLesion[] => {
    const { runs, ...identity } = lesion;
    const region = regionOf(runs);
    if (!region) return [];
    const surroundings = surroundingsOf(lesion, region.centroidMm, declared, grid);
    return [
      { number: at + 1, ...identity, ...region, diameter3dMm: diameter3dMm(runs, grid), ...surroundings },
    ];
  });

  const everyLesion = union(
    found.map((lesion) => lesion.runs),
    grid,
  );
  const anatomy: Measurements['anatomy'] = {};
  for (const name of ANATOMY) {
    const own = declared.get(name);
    if (!own) continue;
    const hosted = found.filter((_, at) => own.length > 0 && lesions[at].host === name);
    const region = regionOf(union([own, ...hosted.map((lesion) => lesion.runs)], grid));
    const tissueHu =
      countShared(everyLesion, own, grid) > 0
        ? attenuationOf(difference(own, everyLesion, grid), volume.hu)
        : (regionOf(own)?.hu ?? null);
    anatomy[name] = region && { ...region, tissueHu };
  }

  return {
    formatVersion: MEASUREMENTS_VERSION,
    grid,
    structures: masks.structures.map(({ name, runs }) => ({
      name,
      canonical: canonicalName(name),
      components: countComponents(runs, grid),
      region: regionOf(runs),
    })),
    anatomy,
    lesionLabels: [...declared.keys()].filter(isLesionLabel),
    lesions,
  };
}
