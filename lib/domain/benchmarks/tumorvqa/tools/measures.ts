import type { Attenuation, MeasuredLesion, Measurements } from '@/lib/domain/masks/measurements';
import { LESION_LABELS, ORGANS, PARTS_OF, VESSELS } from '@/lib/domain/masks/names';
import { HOSTS, regionsOf, type LesionTarget, type Target } from './targets';
import type { ToolResult } from './trace';

/** The first six are DeepTumorVQA's. The others give what its remaining subtypes ask about. */
export const MEASUREMENT_TYPES = [
  'volume_cm3',
  'mean_hu',
  'max_diameter_mm',
  'lesion_count',
  'largest_lesion_volume_cm3',
  'largest_lesion_diameter_cm',
  'largest_lesion_diameter_3d_cm',
  'largest_lesion_mean_hu',
  'largest_lesion_location',
  'largest_lesion_slice_percent',
  'largest_lesion_neighbors',
  'largest_lesion_vessel_contact',
  'lesion_volumes_cm3',
  'lesion_count_by_location',
  'lesion_change',
] as const;
export type MeasurementType = (typeof MEASUREMENT_TYPES)[number];

/** How a figure is reported: rounded, and with the tool's error if it has one. */
export interface Gauge {
  /** A volume, length or angle. `of` tells it from the call's other figures. */
  size(value: number, decimals: number, of?: string | number): number;
  hu(value: number): number;
}

/** With two decimals or more, a value under 10 keeps four significant digits, so that no lesion measures zero. */
export function rounded(value: number, decimals: number): number {
  const isSmall = decimals >= 2 && Math.abs(value) < 10;
  return Number(isSmall ? value.toPrecision(4) : value.toFixed(decimals)) + 0;
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function pooled(parts: { hu: Attenuation | null; voxelCount: number }[], gauge: Gauge): ToolResult {
  const known = parts.flatMap(({ hu, voxelCount }) => (hu ? [{ ...hu, voxelCount }] : []));
  if (known.length === 0) return { error: 'It has no voxels whose attenuation could be measured.' };
  const mean = (of: (part: Attenuation) => number): number =>
    sum(known.map((part) => of(part) * part.voxelCount)) / sum(known.map(({ voxelCount }) => voxelCount));
  const meanHu = mean((part) => part.meanHu);
  const sdHu = Math.sqrt(mean((part) => part.sdHu ** 2 + (part.meanHu - meanHu) ** 2));
  return { value: gauge.hu(meanHu), unit: 'HU', sd: rounded(sdHu, 1) };
}

const cut = (regions: { cutByEdge: boolean }[]): ToolResult =>
  regions.some(({ cutByEdge }) => cutByEdge) ? { cut_by_edge: true } : {};

/** A kidney lesion's side, or else the segment or part that holds most of it. */
export const placeOf = ({ site, host, parts }: MeasuredLesion): string | null =>
  site === 'kidney' ? host : (parts.at(0)?.name ?? null);

function countByLocation(measured: Measurements, { label, lesions }: LesionTarget): ToolResult {
  const { site } = LESION_LABELS[label];
  const places =
    site === 'kidney' ? HOSTS.kidney : (PARTS_OF[site] ?? []).filter((part) => measured.anatomy[part]);
  if (places.length === 0) return { error: `The ${site} has no segments or parts in these masks.` };
  const count = (place: string | null): number =>
    lesions.filter((lesion) => placeOf(lesion) === place).length;
  return { value: Object.fromEntries(places.map((place) => [place, count(place)])), elsewhere: count(null) };
}

function ofLargest(
  measured: Measurements,
  lesion: MeasuredLesion,
  type: MeasurementType,
  gauge: Gauge,
): ToolResult {
  const present = <Name extends keyof Measurements['anatomy']>(names: readonly Name[]): Name[] =>
    names.filter((name) => measured.anatomy[name] && name !== lesion.host);
  switch (type) {
    case 'largest_lesion_volume_cm3':
      return { value: gauge.size(lesion.volumeCm3, 2), unit: 'cm3', ...cut([lesion]) };
    case 'largest_lesion_diameter_cm':
      return { value: gauge.size(lesion.axialDiameter.lengthMm / 10, 2), unit: 'cm', ...cut([lesion]) };
    case 'largest_lesion_diameter_3d_cm':
      return { value: gauge.size(lesion.diameter3dMm / 10, 2), unit: 'cm', ...cut([lesion]) };
    case 'largest_lesion_mean_hu':
      return { ...pooled([lesion], gauge), organ: lesion.host };
    case 'largest_lesion_slice_percent':
      return { value: rounded((100 * lesion.largestSlice) / measured.grid.size[2], 1), unit: '%' };
    case 'largest_lesion_location': {
      const shares = lesion.parts.map(({ name, share }) => [name, rounded(100 * share, 1)]);
      return {
        value: Object.fromEntries(lesion.site === 'kidney' ? [[lesion.host, 100]] : shares),
        unit: '%',
      };
    }
    case 'largest_lesion_neighbors': {
      const area = (organ: string): number =>
        lesion.neighbours.find(({ name }) => name === organ)?.contactMm2 ?? 0;
      const areas = present(ORGANS).map((organ) => [organ, gauge.size(area(organ), 2, organ)]);
      return { value: Object.fromEntries(areas), unit: 'mm2' };
    }
    default: {
      const angle = (vessel: string): number =>
        lesion.vesselContacts.find(({ name }) => name === vessel)?.angleDeg ?? 0;
      const angles = present(VESSELS).map((vessel) => [
        vessel,
        Math.min(360, gauge.size(angle(vessel), 0, vessel)),
      ]);
      return { value: Object.fromEntries(angles), unit: 'degrees' };
    }
  }
}

/** One measurement of a target on one scan. */
export function measureTarget(
  measured: Measurements,
  target: Target,
  type: Exclude<MeasurementType, 'lesion_change'>,
  gauge: Gauge,
): ToolResult {
  const regions = regionsOf(target);
  const absent = { error: `There is no ${target.name} on this scan.` };
  if (type === 'volume_cm3')
    return {
      value: gauge.size(sum(regions.map(({ volumeCm3 }) => volumeCm3)), 2),
      unit: 'cm3',
      ...cut(regions),
    };
  if (type === 'mean_hu' || type === 'max_diameter_mm') {
    if (regions.length === 0) return absent;
    const longestMm = regions.reduce((most, { axialDiameter }) => Math.max(most, axialDiameter.lengthMm), 0);
    if (type === 'max_diameter_mm') return { value: gauge.size(longestMm, 1), unit: 'mm', ...cut(regions) };
    return target.kind === 'lesions'
      ? pooled(regions, gauge)
      : pooled(
          target.regions.map((region) => ({
            ...region,
            hu: region.tissueHu === undefined ? region.hu : region.tissueHu,
          })),
          gauge,
        );
  }
  if (target.kind !== 'lesions')
    return { error: `${type} is measured on lesions: give a target such as liver_lesion.` };
  const { lesions } = target;
  if (type === 'lesion_count') return { value: lesions.length };
  if (type === 'lesion_count_by_location') return countByLocation(measured, target);
  if (type === 'lesion_volumes_cm3') {
    const volumes = lesions.map(({ volumeCm3 }, place) => gauge.size(volumeCm3, 2, place));
    return { value: volumes.sort((a, b) => b - a), unit: 'cm3', ...cut(lesions) };
  }
  return lesions.length === 0 ? absent : ofLargest(measured, lesions[0], type, gauge);
}
