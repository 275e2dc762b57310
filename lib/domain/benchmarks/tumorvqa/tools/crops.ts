import type { Measurements, Region } from '@/lib/domain/masks/measurements';
import { canonicalName, isLesionLabel, LESION_LABELS, ORGANS } from '@/lib/domain/masks/names';
import { HOSTS, regionsOf, targetNamed } from './targets';

/** A part of one axial slice, in the scan's voxel indices with both ends included. */
export interface Crop {
  slice: number;
  columns: [first: number, last: number];
  rows: [first: number, last: number];
  windowCentreHu: number;
  windowWidthHu: number;
}

export const CROP_WINDOW = { windowCentreHu: 50, windowWidthHu: 400 };
const MARGIN_MM = 20;

export const availableCrops = (measured: Measurements): string[] =>
  ORGANS.filter((organ) => measured.anatomy[organ]);

/** A lesion's name gives its organ, so that a crop never tells whether there is such a lesion. */
function organRegions(measured: Measurements, name: string): Region[] {
  const label = canonicalName(name);
  if (label && isLesionLabel(label))
    return HOSTS[LESION_LABELS[label].site].flatMap((host) => measured.anatomy[host] ?? []);
  const target = targetNamed(measured, name);
  return target ? regionsOf(target) : [];
}

/** One organ, or two joined as in "left_kidney_spleen". */
function regionsNamed(measured: Measurements, name: string): Region[] {
  const whole = organRegions(measured, name);
  if (whole.length > 0) return whole;
  const words = name.split(/[\s_,+&]+/).filter((word) => word !== 'and');
  for (let split = 1; split < Math.min(words.length, 5); split++) {
    const both = [words.slice(0, split), words.slice(split)].map((part) =>
      organRegions(measured, part.join('_')),
    );
    if (both.every((regions) => regions.length > 0)) return both.flat();
  }
  return [];
}

/** Around an organ on its widest slice. Several are shown on the middle one of the slices that they share. */
export function cropOf(measured: Measurements, name: string): Crop | null {
  const regions = regionsNamed(measured, name);
  if (regions.length === 0) return null;
  const { size, spacingMm } = measured.grid;
  const span = (axis: 0 | 1): [number, number] => {
    const margin = Math.ceil(MARGIN_MM / spacingMm[axis]);
    return [
      Math.max(0, Math.min(...regions.map(({ box }) => box.min[axis])) - margin),
      Math.min(size[axis] - 1, Math.max(...regions.map(({ box }) => box.max[axis])) + margin),
    ];
  };
  const [low, high] = [
    Math.max(...regions.map(({ box }) => box.min[2])),
    Math.min(...regions.map(({ box }) => box.max[2])),
  ];
  const slice = regions.length === 1 || low > high ? regions[0].largestSlice : Math.round((low + high) / 2);
  return { slice, columns: span(0), rows: span(1), ...CROP_WINDOW };
}
