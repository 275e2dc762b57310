import type { MeasuredAnatomy, MeasuredLesion, Measurements, Region } from '@/lib/domain/masks/measurements';
import {
  canonicalName,
  isLesionLabel,
  LESION_LABELS,
  type Anatomy,
  type LesionLabel,
  type LesionSite,
  type LesionType,
  type Organ,
} from '@/lib/domain/masks/names';

export type Side = 'left' | 'right';

export interface LesionTarget {
  kind: 'lesions';
  name: string;
  label: LesionLabel;
  side: Side | null;
  /** Largest first. */
  lesions: MeasuredLesion[];
  /** Whether the masks would show every such lesion. If not, there may be more. */
  isComplete: boolean;
}

export interface RegionTarget {
  kind: 'regions';
  name: string;
  /** None for an absent structure, and two for both kidneys. */
  regions: (Region & Partial<Pick<MeasuredAnatomy, 'tissueHu'>>)[];
}

export type Target = LesionTarget | RegionTarget;

export const HOSTS: Record<LesionSite, Organ[]> = {
  liver: ['liver'],
  kidney: ['kidney_left', 'kidney_right'],
  pancreas: ['pancreas'],
  colon: ['colon'],
};

export const labelsAt = (site: LesionSite): LesionLabel[] =>
  (Object.keys(LESION_LABELS) as LesionLabel[]).filter((label) => LESION_LABELS[label].site === site);

/** The labels that between them hold all that a wider one does. */
const KINDS_OF: Partial<Record<LesionLabel, LesionLabel[]>> = {
  liver_lesion: ['liver_tumor', 'liver_cyst'],
  kidney_lesion: ['kidney_tumor', 'kidney_cyst'],
  pancreatic_lesion: ['pancreatic_tumor', 'pancreatic_cyst'],
  pancreatic_tumor: ['pancreatic_pdac', 'pancreatic_pnet'],
  colon_lesion: ['colon_tumor'],
};

export const isDeclared = (measured: Measurements, label: LesionLabel): boolean =>
  measured.lesionLabels.includes(label) ||
  (KINDS_OF[label]?.every((kind) => isDeclared(measured, kind)) ?? false);

function isOfType({ labels }: MeasuredLesion, type: LesionType): boolean {
  const types = labels.map((label): LesionType => LESION_LABELS[label].type);
  return type === 'lesion' || types.some((own) => own === type || (type === 'tumor' && /^p/.test(own)));
}

export const sided = (label: LesionLabel, side: Side | null): string => (side ? `${label}_${side}` : label);

export function lesionTarget(
  measured: Measurements,
  label: LesionLabel,
  side: Side | null = null,
): LesionTarget {
  const { site, type } = LESION_LABELS[label];
  const lesions = measured.lesions.filter(
    (lesion) => lesion.site === site && isOfType(lesion, type) && (!side || lesion.side === side),
  );
  return {
    kind: 'lesions',
    name: sided(label, side),
    label,
    side,
    lesions,
    isComplete: isDeclared(measured, label),
  };
}

/** What a caller's name for a structure means. Null where the masks say nothing of it. */
export function targetNamed(measured: Measurements, given: string): Target | null {
  const name = given.trim().toLowerCase() === 'pancreatic' ? 'pancreas' : canonicalName(given);
  if (name && isLesionLabel(name)) {
    const side = /(?<![a-z])(left|right)(?![a-z])/i.exec(given)?.[1].toLowerCase() as Side | undefined;
    const target = lesionTarget(measured, name, side ?? null);
    return target.isComplete || target.lesions.length > 0 ? target : null;
  }
  const both = /^(?:both[ _])?kidneys?$/i.test(given.trim());
  if (name || both) {
    const regions = (name ? [name] : HOSTS.kidney).map((part: Anatomy) => measured.anatomy[part]);
    return regions.includes(undefined)
      ? null
      : { kind: 'regions', name: name ?? 'kidney', regions: regions.flatMap((region) => region ?? []) };
  }
  const plain = (text: string): string => text.toLowerCase().replace(/[\s_-]+/g, '');
  const other = measured.structures.find((structure) => plain(structure.name) === plain(given));
  return other ? { kind: 'regions', name: other.name, regions: other.region ? [other.region] : [] } : null;
}

export const regionsOf = (target: Target): Region[] =>
  target.kind === 'lesions' ? target.lesions : target.regions;

/** The organs, parts, vessels and lesions of which the masks say something. */
export const availableTargets = (measured: Measurements): string[] => [
  ...Object.keys(measured.anatomy).sort(),
  ...(Object.keys(LESION_LABELS) as LesionLabel[]).filter((label) => targetNamed(measured, label)),
];
