import { centroidMm, diameterMm } from '@/lib/domain/deltamed/regions';
import { patientToIndex } from '@/lib/domain/imaging/grid';
import { interpolate } from '@/lib/domain/imaging/resample';
import type { Volume } from '@/lib/domain/imaging/volume';
import type { LesionShape } from '@/lib/testing/plant-lesion';
import { readCrops } from './nodule-crops';

export interface RealNodule {
  shape: LesionShape;
  /** Of a sphere with the volume of the radiologists' outline. */
  diameterMm: number;
  /** Under a quarter of its outline is as dense as solid tissue. */
  groundGlass: boolean;
}

const LUNG_HU = -850;
const TISSUE_HU = 40;
const SOLID_ABOVE_HU = -400;

/** All that lies within the outline, faint or not: none of training's filtering or feathering. */
function cutOut({ grid, hu }: Volume, mask: Volume): RealNodule {
  const outline = [...mask.hu.keys()].filter((voxel) => mask.hu[voxel] > 0);
  const tissue = new Float32Array(hu.length);
  for (const voxel of outline) {
    tissue[voxel] = Math.min(Math.max((hu[voxel] - LUNG_HU) / (TISSUE_HU - LUNG_HU), 0), 1);
  }
  const sizeMm = diameterMm(grid, outline);
  const [i, j, k] = patientToIndex(grid, centroidMm(grid, outline));
  const [di, dj, dk] = grid.spacingMm.map((mm) => sizeMm / mm);
  return {
    diameterMm: sizeMm,
    groundGlass: outline.filter((voxel) => hu[voxel] > SOLID_ABOVE_HU).length < outline.length / 4,
    shape: ([x, y, z]) => interpolate(tissue, grid.size, i + x * di, j + y * dj, k + z * dk) || 0,
  };
}

/** The chosen patients' nodules, from a folder or a zip with image/ and mask/. */
export async function readNodules(
  source: string,
  wanted: (patient: string) => boolean,
): Promise<RealNodule[]> {
  const nodules: RealNodule[] = [];
  for await (const { image, mask } of readCrops(source, wanted)) nodules.push(cutOut(image, mask));
  return nodules;
}
