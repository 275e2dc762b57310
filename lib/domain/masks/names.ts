// The canonical names are AbdomenAtlas's. The aliases are TotalSegmentator's, DeepTumorVQA's tools' and plain English.

export const ORGANS = [
  'liver',
  'spleen',
  'pancreas',
  'kidney_left',
  'kidney_right',
  'colon',
  'stomach',
  'duodenum',
  'intestine',
  'esophagus',
  'gall_bladder',
  'common_bile_duct',
  'adrenal_gland_left',
  'adrenal_gland_right',
  'bladder',
  'prostate',
] as const;
export type Organ = (typeof ORGANS)[number];

export const LIVER_SEGMENTS = [
  'liver_segment_1',
  'liver_segment_2',
  'liver_segment_3',
  'liver_segment_4',
  'liver_segment_5',
  'liver_segment_6',
  'liver_segment_7',
  'liver_segment_8',
] as const;
export const PANCREAS_PARTS = ['pancreas_head', 'pancreas_body', 'pancreas_tail'] as const;
export type Part = (typeof LIVER_SEGMENTS)[number] | (typeof PANCREAS_PARTS)[number];
export const PARTS_OF: Partial<Record<Organ, readonly Part[]>> = {
  liver: LIVER_SEGMENTS,
  pancreas: PANCREAS_PARTS,
};

export const VESSELS = [
  'aorta',
  'postcava',
  'celiac_trunk',
  'superior_mesenteric_artery',
  'common_hepatic_artery',
  'splenic_artery',
  'superior_mesenteric_vein',
  'portal_vein_and_splenic_vein',
  'veins',
  'hepatic_vessel',
] as const;
export type Vessel = (typeof VESSELS)[number];

export const ANATOMY = [...ORGANS, ...LIVER_SEGMENTS, ...PANCREAS_PARTS, ...VESSELS] as const;
export type Anatomy = (typeof ANATOMY)[number];

export const LESION_SITES = ['liver', 'kidney', 'pancreas', 'colon'] as const;
export type LesionSite = (typeof LESION_SITES)[number];
/** `lesion` is of no stated type. `pdac` and `pnet` are tumours. */
export const LESION_TYPES = ['lesion', 'tumor', 'cyst', 'pdac', 'pnet'] as const;
export type LesionType = (typeof LESION_TYPES)[number];

export const LESION_LABELS = {
  liver_lesion: { site: 'liver', type: 'lesion' },
  liver_tumor: { site: 'liver', type: 'tumor' },
  liver_cyst: { site: 'liver', type: 'cyst' },
  kidney_lesion: { site: 'kidney', type: 'lesion' },
  kidney_tumor: { site: 'kidney', type: 'tumor' },
  kidney_cyst: { site: 'kidney', type: 'cyst' },
  pancreatic_lesion: { site: 'pancreas', type: 'lesion' },
  pancreatic_tumor: { site: 'pancreas', type: 'tumor' },
  pancreatic_cyst: { site: 'pancreas', type: 'cyst' },
  pancreatic_pdac: { site: 'pancreas', type: 'pdac' },
  pancreatic_pnet: { site: 'pancreas', type: 'pnet' },
  colon_lesion: { site: 'colon', type: 'lesion' },
  colon_tumor: { site: 'colon', type: 'tumor' },
} as const satisfies Record<string, { site: LesionSite; type: LesionType }>;
export type LesionLabel = keyof typeof LESION_LABELS;
export const LESION_LABEL_NAMES = Object.keys(LESION_LABELS) as LesionLabel[];

export type CanonicalName = Anatomy | LesionLabel;

const ALIASES: Partial<Record<CanonicalName, string[]>> = {
  intestine: ['small_bowel', 'small_intestine'],
  colon: ['large_bowel', 'large_intestine'],
  esophagus: ['oesophagus'],
  gall_bladder: ['gallbladder'],
  common_bile_duct: ['cbd'],
  bladder: ['urinary_bladder'],
  adrenal_gland_left: ['adrenal_left'],
  adrenal_gland_right: ['adrenal_right'],
  aorta: ['abdominal_aorta'],
  postcava: ['inferior_vena_cava', 'ivc'],
  celiac_trunk: ['celiac_aa', 'celiac_artery', 'celiac_axis'],
  superior_mesenteric_artery: ['sma'],
  common_hepatic_artery: ['cha'],
  superior_mesenteric_vein: ['smv'],
  portal_vein_and_splenic_vein: ['portal_vein', 'portal_splenic_vein'],
  hepatic_vessel: ['liver_vessels'],
  liver_segment_1: ['caudate_lobe'],
  liver_segment_4: ['liver_segment_4a', 'liver_segment_4b'],
  liver_tumor: ['hepatic_vessel_tumor', 'hcc'],
  kidney_lesion: ['kidney_lesion_left', 'kidney_lesion_right'],
  kidney_tumor: ['kidney_tumor_left', 'kidney_tumor_right'],
  kidney_cyst: ['kidney_cyst_left', 'kidney_cyst_right'],
  pancreatic_pdac: ['pdac'],
  pancreatic_pnet: ['pnet'],
  colon_tumor: ['colon_cancer', 'colon_cancer_primaries'],
};

const SAME_WORD = new Map(
  Object.entries({
    hepatic: 'liver',
    renal: 'kidney',
    pancreatic: 'pancreas',
    colonic: 'colon',
    coeliac: 'celiac',
    tumour: 'tumor',
    tumours: 'tumor',
    tumors: 'tumor',
    lesions: 'lesion',
    cysts: 'cyst',
    vessels: 'vessel',
    segments: 'segment',
    mass: 'lesion',
    l: 'left',
    r: 'right',
    i: '1',
    ii: '2',
    iii: '3',
    iv: '4',
    v: '5',
    vi: '6',
    vii: '7',
    viii: '8',
  }),
);

/** The words of a name in a fixed order, so that "Left kidney" and "kidney_left" are one. */
function keyOf(name: string): string {
  const words = name.toLowerCase().match(/\p{L}+|\d+[ab]?\b|\d+/gu) ?? [];
  return words
    .filter((word) => word !== 'of' && word !== 'the')
    .map((word) => SAME_WORD.get(word) ?? word)
    .sort()
    .join(' ');
}

const BY_KEY = new Map(
  [...ANATOMY, ...LESION_LABEL_NAMES].flatMap((name) =>
    [name, ...(ALIASES[name] ?? [])].map((alias) => [keyOf(alias), name] as const),
  ),
);

export const isLesionLabel = (name: string): name is LesionLabel => Object.hasOwn(LESION_LABELS, name);

/** Null for a structure that no question is about, such as a rib. */
export function canonicalName(name: string): CanonicalName | null {
  const known = BY_KEY.get(keyOf(name));
  if (known) return known;
  // Lesions are often drawn one a label: "Liver lesion 2".
  const unnumbered = BY_KEY.get(keyOf(name.replace(/\d+\s*$/, '')));
  return unnumbered && isLesionLabel(unnumbered) ? unnumbered : null;
}

/** For a sentence: "left kidney", "pancreatic PDAC". */
export function spokenName(name: string): string {
  const spaced = name === 'postcava' ? 'inferior vena cava' : name.replaceAll('_', ' ');
  return spaced
    .replace(/^(.+) (left|right)$/, '$2 $1')
    .replace('gall bladder', 'gallbladder')
    .replace(/\b(pdac|pnet)\b/, (type) => type.toUpperCase());
}
