import {
  canonicalName,
  isLesionLabel,
  LESION_LABELS,
  PARTS_OF,
  type CanonicalName,
  type LesionType,
} from './names';

/** In the order in which they are drawn: lesions on top. */
export const STRUCTURE_GROUPS = ['other', 'parts', 'organs', 'lesions'] as const;
export type StructureGroup = (typeof STRUCTURE_GROUPS)[number];
export const STRUCTURE_GROUP_LABELS: Record<StructureGroup, string> = {
  lesions: 'Lesions',
  organs: 'Organs and vessels',
  parts: 'Segments and parts',
  other: 'Other structures',
};

/** No organ is yellow, so that a lesion stands out. */
export const LESION_COLOURS: Record<LesionType, string> = {
  lesion: '#fde047',
  tumor: '#fde047',
  pdac: '#fde047',
  pnet: '#fbbf24',
  cyst: '#67e8f9',
};

const ARTERY = '#f87171';
const VEIN = '#60a5fa';
const COLOURS: Partial<Record<CanonicalName, string>> = {
  liver: '#e8956b',
  spleen: '#c084fc',
  pancreas: '#86efac',
  stomach: '#5eead4',
  duodenum: '#c7d2fe',
  intestine: '#d6d3d1',
  colon: '#d4a5a5',
  gall_bladder: '#22c55e',
  adrenal_gland_left: '#e879f9',
  adrenal_gland_right: '#e879f9',
  kidney_left: '#f9a8d4',
  kidney_right: '#f9a8d4',
  aorta: ARTERY,
  celiac_trunk: ARTERY,
  superior_mesenteric_artery: ARTERY,
  common_hepatic_artery: ARTERY,
  splenic_artery: ARTERY,
  postcava: VEIN,
  superior_mesenteric_vein: VEIN,
  portal_vein_and_splenic_vein: VEIN,
  veins: VEIN,
  hepatic_vessel: VEIN,
};

const PARTS = new Set<string>(Object.values(PARTS_OF).flat());

export function appearanceOf(name: string): { group: StructureGroup; colour: string } {
  const canonical = canonicalName(name);
  if (canonical && isLesionLabel(canonical))
    return { group: 'lesions', colour: LESION_COLOURS[LESION_LABELS[canonical].type] };
  const group = !canonical ? 'other' : PARTS.has(canonical) ? 'parts' : 'organs';
  const hash = [...name].reduce((sum, letter) => (31 * sum + 67 * letter.charCodeAt(0)) % 9973, 0);
  const hue = 90 + (hash % 240);
  return {
    group,
    colour: (canonical && COLOURS[canonical]) ?? `hsl(${hue} ${group === 'organs' ? 60 : 35}% 68%)`,
  };
}
