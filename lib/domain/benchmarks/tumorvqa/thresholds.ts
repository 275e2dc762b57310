export interface ThresholdFacts {
  group: string;
  label: string;
  unit: string;
  /** The default. */
  value: number;
  /** Null where no source gives one, and the value is DeltaRead's own. */
  source: string | null;
  /** Where sources disagree, or why the value was chosen. */
  note?: string;
}

const base = (cited: string): string => `DeepTumorVQA’s knowledge base, citing ${cited}`;
const PROTOCOL = 'DeepTumorVQA’s knowledge base';
const [SIZES, SPLEEN, KODAMA] = ['radiologyassistant.nl', 'Bezerra 2005', 'Kodama 2007'].map(base);
const [AJCC, NCCN, ACR, BOSNIAK] = ['AJCC 8', 'NCCN', 'ACR', 'Silverman 2019'].map(base);

const inGroup =
  (group: string) =>
  (label: string, value: number, unit: string, source: string | null, note?: string): ThresholdFacts => ({
    group,
    label,
    value,
    unit,
    source,
    note,
  });
const [size, fat, lesions, pancreas, kidney, change] = [
  'Organ size',
  'Fat',
  'Lesions',
  'Pancreatic lesions',
  'Kidney lesions',
  'Change',
].map(inGroup);

/** Every number on which an answer turns. */
// prettier-ignore
export const THRESHOLDS = {
  liverEnlargedCm3: size('Liver enlarged above', 1800, 'cm³', SIZES, 'RadGPT: 3,000'),
  pancreasEnlargedCm3: size('Pancreas enlarged above', 100, 'cm³', SIZES, 'RadGPT: 83'),
  kidneyEnlargedCm3: size('One kidney enlarged above', 260, 'cm³', SIZES, 'RadGPT: 207.6'),
  spleenEnlargedCm3: size('Splenomegaly above', 314.5, 'cm³', SPLEEN),
  spleenModerateCm3: size('Moderate splenomegaly above', 500, 'cm³', SPLEEN),
  spleenSevereCm3: size('Severe splenomegaly above', 800, 'cm³', SPLEEN, 'RadGPT calls 430.8 massive'),
  portalSpleenToLiver: size('Portal hypertension: spleen to liver volume above', 0.3, '', null, 'Together with splenomegaly. Masks show neither collaterals nor ascites'),
  sameVolumePercent: size('Two volumes are the same within', 5, '%', null, 'Of the larger'),

  enhancedHu: fat('Contrast has been given if aorta or spleen is above', 90, 'HU', null, 'Such a scan gets no question whose rule is for unenhanced CT'),
  fattyLiverRatio: fat('Fatty liver: liver to spleen attenuation below', 1, '', base('PMC3377794')),
  fattyLiverModerateHu: fat('At least moderate fatty liver below', 40, 'HU', base('PMC3377794'), 'RadGPT: any fatty liver at 40 or less'),
  steatosisMildHu: fat('Steatosis grade 1 below', 58, 'HU', KODAMA),
  steatosisModerateHu: fat('Steatosis grade 2 below', 51, 'HU', KODAMA),
  steatosisSevereHu: fat('Steatosis grade 3 below', 39, 'HU', KODAMA),
  steatosisModerateRatio: fat('Steatosis grade 2: liver to spleen below', 0.8, '', KODAMA),
  steatosisSevereRatio: fat('Steatosis grade 3: liver to spleen below', 0.5, '', KODAMA),
  fattyPancreasRatio: fat('Pancreatic steatosis: pancreas to spleen below', 0.7, '', base('PMC8833002')),

  isoattenuatingSd: lesions('Isoattenuating within', 0.1, 'SD', 'RadGPT', 'Of the organ’s attenuation'),
  locationPercent: lesions('A lesion lies in each segment that holds over', 10, '%', 'RadGPT'),
  outlierTimes: lesions('An outlier has at least', 3, '×', PROTOCOL, 'The volume of the second largest, of three or more'),
  clusteredPercent: lesions('Highly clustered: one segment holds over', 50, '%', PROTOCOL),
  somewhatClusteredPercent: lesions('Somewhat clustered: two segments hold at least', 75, '%', PROTOCOL),
  asymmetryTimes: lesions('Kidneys are asymmetric from', 1.5, '×', null, 'The other side’s lesion volume'),

  t2Cm: pancreas('T2 above', 2, 'cm', AJCC),
  t3Cm: pancreas('T3 above', 4, 'cm', AJCC),
  t4ContactDeg: pancreas('T4: arterial contact of at least', 180, '°', 'RadGPT', 'The knowledge base says “invades”, with no angle'),
  encasementDeg: pancreas('A vessel is encased above', 180, '°', NCCN),
  cystResectionCm3: pancreas('Cyst for resection: volume above', 3, 'cm³', ACR, 'That is a sphere of only 1.8 cm; 14.1 would match 3 cm'),
  cystResectionCm: pancreas('Cyst for resection: diameter above', 3, 'cm', ACR),
  pseudocystHu: pancreas('Pseudocyst above', 14.5, 'HU', base('PMID 21737901')),

  renalTumorHu: kidney('Tumour rather than cyst above', 34.8, 'HU', base('doi:10.2214/AJR.16.17119')),
  simpleCystLowHu: kidney('Simple cyst from', -10, 'HU', BOSNIAK),
  simpleCystHighHu: kidney('Simple cyst up to', 20, 'HU', BOSNIAK),
  denseCystHu: kidney('Hyperattenuating cyst above', 70, 'HU', BOSNIAK),

  growthPercent: change('Larger: diameter up by at least', 20, '%', null, 'As RECIST 1.1 has it for a sum of diameters'),
  shrinkagePercent: change('Smaller: diameter down by at least', 30, '%', null, 'As RECIST 1.1 has it for a sum of diameters'),
  leastChangeMm: change('And in either case by at least', 2, 'mm', null),
  burdenChangePercent: change('Lesion volume has changed by at least', 25, '%', null),
} satisfies Record<string, ThresholdFacts>;
export type ThresholdKey = keyof typeof THRESHOLDS;
export const THRESHOLD_KEYS = Object.keys(THRESHOLDS) as ThresholdKey[];

/** A study's own value, with the source that its PI gives for it. */
export interface ThresholdEdit {
  value: number;
  source: string;
}
export type ThresholdEdits = Partial<Record<ThresholdKey, ThresholdEdit>>;

export const OWN_RULE = 'DeltaRead’s own rule';

export const thresholdOf = (key: ThresholdKey, edits: ThresholdEdits): number =>
  edits[key]?.value ?? THRESHOLDS[key].value;

export const sourceOf = (key: ThresholdKey, edits: ThresholdEdits): string =>
  edits[key] ? edits[key].source.trim() || 'Set for this study' : (THRESHOLDS[key].source ?? OWN_RULE);

/** Bands of one scale, lowest first. */
const RISING: ThresholdKey[][] = [
  ['spleenEnlargedCm3', 'spleenModerateCm3', 'spleenSevereCm3'],
  ['steatosisSevereHu', 'steatosisModerateHu', 'steatosisMildHu'],
  ['steatosisSevereRatio', 'steatosisModerateRatio', 'fattyLiverRatio'],
  ['t2Cm', 't3Cm'],
  ['simpleCystLowHu', 'simpleCystHighHu', 'denseCystHu'],
];

function rangeFault(key: ThresholdKey, value: number): string | null {
  const { unit, label } = THRESHOLDS[key];
  const [low, high] =
    unit === 'HU' ? [-1024, 3071] : [unit === '×' ? 1 : 0, { '%': 100, '°': 360 }[unit] ?? 100_000];
  return value >= low && value <= high
    ? null
    : `“${label}” must be from ${low} to ${high} ${unit}`.trim() + '.';
}

/** Why these values cannot be used together. */
export function thresholdFaults(edits: ThresholdEdits): string[] {
  const unordered = RISING.flatMap((keys) =>
    keys.slice(1).flatMap((key, below) => {
      const lower = keys[below];
      return thresholdOf(key, edits) > thresholdOf(lower, edits)
        ? []
        : [`“${THRESHOLDS[key].label}” must be higher than “${THRESHOLDS[lower].label}”.`];
    }),
  );
  return [...THRESHOLD_KEYS.flatMap((key) => rangeFault(key, thresholdOf(key, edits)) ?? []), ...unordered];
}
