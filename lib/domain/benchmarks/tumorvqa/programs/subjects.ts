// What a scan's masks allow questions about.
import type { MeasuredLesion, Measurements } from '@/lib/domain/masks/measurements';
import {
  LESION_LABELS,
  LESION_SITES,
  PARTS_OF,
  spokenName,
  type LesionLabel,
  type LesionSite,
  type Organ,
  type Part,
} from '@/lib/domain/masks/names';
import { sum } from '../tools/measures';
import { HOSTS, isDeclared, labelsAt, lesionTarget, type Side } from '../tools/targets';
import type { Asking, Facts } from './program';

export const SOLID_ORGANS: Organ[] = ['liver', 'spleen', 'pancreas', 'kidney_left', 'kidney_right'];

/** A cut organ's volume is only a lower bound. */
export const isWhole = ({ anatomy }: Measurements, organ: Organ): boolean =>
  anatomy[organ]?.cutByEdge === false;
export const wholeOrgans = (measured: Measurements): Organ[] =>
  SOLID_ORGANS.filter((organ) => isWhole(measured, organ));

/** A site whose organs are all declared and absent lies outside the scan, or has been removed. */
export const isInScan = (measured: Measurements, site: LesionSite): boolean =>
  HOSTS[site].some((host) => measured.anatomy[host] !== null) ||
  measured.lesions.some((lesion) => lesion.site === site);

/** The left kidney's label lies wholly on the patient's right of the other. */
export const areKidneysSwapped = ({
  anatomy: { kidney_left: left, kidney_right: right },
}: Measurements): boolean => Boolean(left && right && left.box.max[0] < right.box.min[0]);

export const isEnhanced = ({ measured: { anatomy }, threshold }: Facts): boolean =>
  [anatomy.aorta, anatomy.spleen].some(
    (part) => part?.tissueHu && part.tissueHu.meanHu > threshold('enhancedHu'),
  );

/** One kind of lesion, of which the masks show all. */
export interface Family extends Pick<Asking, 'subject' | 'organs' | 'lesion'> {
  /** As the tools name it. */
  target: string;
  label: LesionLabel;
  site: LesionSite;
  /** "kidney cyst", or for one side "left kidney cyst". */
  noun: string;
  lesions: MeasuredLesion[];
}

export function familyOf(measured: Measurements, label: LesionLabel, side: Side | null = null): Family {
  const { site, type } = LESION_LABELS[label];
  const { name, lesions } = lesionTarget(measured, label, side);
  const isAcronym = type === 'pdac' || type === 'pnet';
  return {
    target: name,
    subject: name,
    label,
    site,
    noun: isAcronym ? type.toUpperCase() : spokenName(name),
    lesions,
    organs: [side ? `kidney_${side}` : site],
    lesion: isAcronym ? type.toUpperCase() : type,
  };
}

/** The declared kinds at a site, widest first, but for a narrower one that holds the same lesions as a wider. */
export function familiesAt(measured: Measurements, site: LesionSite): Family[] {
  const declared = labelsAt(site)
    .filter((label) => isInScan(measured, site) && isDeclared(measured, label))
    .map((label) => familyOf(measured, label));
  const members = ({ lesions }: Family): string => lesions.map(({ number }) => number).join();
  return declared.filter(
    (family, place) => declared.findIndex((other) => members(other) === members(family)) === place,
  );
}

export const families = (measured: Measurements): Family[] =>
  LESION_SITES.flatMap((site) => familiesAt(measured, site));

/** A site's widest kind that has lesions, or its widest if none has. */
export function mainFamily(measured: Measurements, site: LesionSite): Family | undefined {
  const all = familiesAt(measured, site);
  return all.find(({ lesions }) => lesions.length > 0) ?? all.at(0);
}

export const mainFamilies = (measured: Measurements): Family[] =>
  LESION_SITES.flatMap((site) => mainFamily(measured, site) ?? []);

export const areUncut = ({ lesions }: Family): boolean => !lesions.some(({ cutByEdge }) => cutByEdge);

/** No reader could tell which of two lesions is meant if their volumes are closer than this. */
const CLEARLY_LARGEST = 1.01;

export const hasLargest = (family: Family): boolean =>
  family.lesions.length > 0 &&
  areUncut(family) &&
  family.lesions[0].volumeCm3 > CLEARLY_LARGEST * (family.lesions.at(1)?.volumeCm3 ?? 0);

/** Said of one lesion too, so as not to tell how many there are. */
export function theLargest({ noun, lesions: [first, ...others] }: Family): string {
  const isWidest = others.every(({ axialDiameter }) => axialDiameter.lengthMm < first.axialDiameter.lengthMm);
  return `the largest ${noun}${isWidest ? '' : ' (by volume)'}`;
}

/** An organ's parts, if between them they make up nearly all of it. */
export function partsOf({ anatomy }: Measurements, organ: 'liver' | 'pancreas'): Part[] {
  const all = PARTS_OF[organ] ?? [];
  const present = all.filter((part) => anatomy[part]);
  const coveredCm3 = sum(present.map((part) => anatomy[part]?.volumeCm3 ?? 0));
  const isCovered =
    all.every((part) => part in anatomy) || coveredCm3 >= 0.8 * (anatomy[organ]?.volumeCm3 ?? Infinity);
  return isCovered ? present : [];
}

export const about = ({
  subject,
  organs,
  lesion,
}: Family): Pick<Asking, 'subject' | 'organs' | 'lesion'> => ({
  subject,
  organs,
  lesion,
});
