// For each subtype, phantoms on both sides of its thresholds, with the answers that their geometry gives.
import type { Subtype } from '@/lib/domain/benchmarks/tumorvqa/subtypes';
import {
  sleeve,
  tube,
  type MaskPhantomOptions as Phantom,
  type PhantomStructure,
  type Shape,
} from './mask-phantom';
import { abdomen, block, inKidney, KIDNEYS, LIVER, PANCREAS, part, SEGMENTS, speck } from './tumor-phantoms';

/** Null: the question must not be asked. `subject` picks one of several. */
export type KnownAnswer = [
  answer: string | null,
  phantom: Phantom,
  more?: { subject?: string; baseline?: Phantom },
];

/** Up to four organs as bars 50 × 40 mm across, of any multiple of 10 cm³. */
function bars(organs: Record<string, [cm3: number, hu?: number]>): Phantom {
  const structures = Object.entries(organs).map(([name, [cm3, hu = 50]], lane) =>
    part(name, hu, block([-480, lane % 2 ? 5 : -55, lane < 2 ? -50 : 10], [cm3 / 2, 50, 40])),
  );
  return { sizeMm: [1000, 120, 120], spacingMm: [5, 5, 10], structures };
}
const spleenOf = (cm3: number): Phantom => bars({ spleen: [cm3] });
const besideSpleen = (organ: string, hu: number, spleenHu: number): Phantom =>
  bars({ [organ]: [100, hu], spleen: [100, spleenHu] });
const kidneysOf = (left: number, right: number): Phantom =>
  bars({ kidney_left: [left], kidney_right: [right] });
const CUT_SPLEEN = abdomen(part('spleen', 50, block([0, 0, 20], [20, 20, 20])));

const existence = (label: string, host: PhantomStructure[], lesion: Shape): KnownAnswer[] => [
  ['Yes', abdomen(...host, part(label, 10, lesion))],
  ['No', abdomen(...host, part(label, 10))],
  [null, abdomen(...host)],
];

const liverWith = (...lesions: Shape[]): Phantom =>
  abdomen(LIVER, ...SEGMENTS, part('liver_lesion', 20, ...lesions));
/** One voxel thick in the liver, so that its diameter, between the outermost voxels' centres, is as given. */
const rod = (diameterMm: number, fromMm = -60): Shape => block([fromMm, -20, 0], [diameterMm + 2, 2, 4]);
const lesionOf = (hu: number): Phantom =>
  // Half of this liver has 40 HU and half 80: a mean of 60 and a deviation of 20.
  abdomen(
    part('liver', 40, block([-20, -20, -12], [40, 20, 24])),
    part('liver', 80, block([0, -20, -12], [20, 20, 24])),
    part('liver_lesion', hu, block([-4, -14, -4], [8, 8, 8])),
  );

const kidneyLesions = (leftMm: number, rightMm: number): Phantom =>
  abdomen(...KIDNEYS, part('kidney_lesion', 10, inKidney('left', leftMm), inKidney('right', rightMm)));
const kidneyLesion = (hu: number, label = 'kidney_lesion'): Phantom =>
  abdomen(...KIDNEYS, part(label, hu, inKidney('left', 8)));
const twoSites = (liverMm: number, kidneyMm: number): Phantom =>
  abdomen(
    LIVER,
    ...KIDNEYS,
    part('liver_lesion', 20, block([-60, -28, -4], [liverMm, 4, 4])),
    part('kidney_lesion', 10, inKidney('left', kidneyMm)),
  );

const IN_PANCREAS = block([-30, 4, -4], [8, 8, 8]);
const pancreaticRod = (label: string, diameterMm: number, hu = 20): Phantom =>
  abdomen(PANCREAS, part(label, hu, block([-28, 4, 0], [diameterMm + 2, 2, 4])));
const cystOf = (lengthMm: number): Phantom =>
  abdomen(PANCREAS, part('pancreatic_cyst', 5, block([-28, 0, -8], [lengthMm, 12, 16])));
const beside = (organ: string, gapMm: number): Phantom =>
  abdomen(
    PANCREAS,
    part(organ, 10, block([-38 - gapMm, 0, -12], [8, 16, 24])),
    part('liver', 60, block([40, -32, -12], [16, 16, 16])),
    part('pancreatic_pdac', 20, IN_PANCREAS),
  );

/** A tumour under 2 cm that wraps one of three vessels by an angle, or at 0° lies apart from them. */
function around(
  vessel: string,
  angleDeg: number,
  declared = ['celiac_trunk', 'superior_mesenteric_artery', 'veins'],
): Phantom {
  const xOf = (name: string): number =>
    -24 + 24 * ['celiac_trunk', 'superior_mesenteric_artery', 'veins'].indexOf(name);
  const tumor =
    angleDeg === 0
      ? block([0, 12, -4], [4, 4, 4])
      : sleeve([xOf(vessel), 0, -4], [xOf(vessel), 0, 4], 8, 14, angleDeg);
  const vessels = declared.map((name) => part(name, 45, tube([xOf(name), 0, -12], [xOf(name), 0, 12], 8)));
  return {
    sizeMm: [72, 40, 32],
    spacingMm: [0.8, 0.8, 1.6],
    structures: [...vessels, part('pancreatic_pdac', 20, tumor)],
  };
}
const SMA = 'superior_mesenteric_artery';

const since = (answer: string | null, before: Shape[], after: Shape[]): KnownAnswer => [
  answer,
  liverWith(...after),
  { baseline: liverWith(...before) },
];
/** Its volume is 0.016 cm³ for each millimetre of length. */
const beam = (lengthMm: number): Shape => block([-60, -20, 0], [lengthMm, 4, 4]);

// prettier-ignore
export const KNOWN_ANSWERS: Record<Subtype, KnownAnswer[]> = {
  'liver lesion existence': [...existence('liver_lesion', [LIVER], speck(1)), ['Yes', abdomen(LIVER, part('liver_tumor', 10, speck(1)))], [null, abdomen(LIVER, part('liver_tumor', 10))]],
  'pancreatic lesion existence': existence('pancreatic_lesion', [PANCREAS], IN_PANCREAS),
  'PDAC existence': [...existence('pancreatic_pdac', [PANCREAS], IN_PANCREAS), [null, pancreaticRod('pancreatic_lesion', 10)]],
  'PNET existence': existence('pancreatic_pnet', [PANCREAS], IN_PANCREAS),
  'kidney lesion existence': [...existence('kidney_lesion', KIDNEYS, inKidney('left', 4)), ['Yes', abdomen(...KIDNEYS, part('kidney_lesion', 0), part('kidney_cyst', 5, inKidney('left', 4)))]],
  'kidney cyst existence': existence('kidney_cyst', KIDNEYS, inKidney('right', 4)),
  'kidney tumor existence': existence('kidney_tumor', KIDNEYS, inKidney('right', 4)),
  'colon lesion existence': [...existence('colon_lesion', [], speck(1)), [null, abdomen(part('colon', 0), part('colon_lesion', 0))]],
  'splenomegaly detection': [['No', spleenOf(310)], ['Yes', spleenOf(320)], [null, CUT_SPLEEN]],

  'organ volume measurement': [['310.0', spleenOf(310)], ['73.7', liverWith(speck(1))], [null, CUT_SPLEEN]],
  'organ HU measurement': [['60.0', liverWith(block([-60, -28, -8], [40, 16, 16]))], ['50.0', CUT_SPLEEN]],
  'organ HU ratio': [['1.20', besideSpleen('liver', 60, 50)], ['0.50', besideSpleen('pancreas', 25, 50)], [null, besideSpleen('liver', 60, 0)]],
  'lesion volume measurement': [['0.38', liverWith(beam(20), speck(8))], ['0.064', liverWith(speck(8))], [null, liverWith()]],
  'tumor burden percentage': [['12.50', liverWith(block([-64, -32, -12], [16, 24, 24]))], ['0.93', kidneyLesion(10)]],

  'organ enlargement': [['No', bars({ liver: [1800] })], ['Yes', bars({ liver: [1810] })], ['No', bars({ pancreas: [100] })], ['Yes', bars({ pancreas: [110] })], ['No', bars({ kidney_left: [260] })], ['Yes', bars({ kidney_right: [270] })], [null, CUT_SPLEEN]],
  'organ aggregation': [['1710.0', bars({ liver: [1500], spleen: [210] })], [null, abdomen(LIVER, ...CUT_SPLEEN.structures)]],
  'kidney volume comparison': [['About the same', kidneysOf(200, 190)], ['Left kidney', kidneysOf(200, 180)], ['Right kidney', kidneysOf(180, 200)]],
  'lesion counting': [['0', liverWith()], ['3', liverWith(speck(1), speck(1, 1), speck(5))], ['1', liverWith(block([0, -20, 0], [4, 4, 4]), block([4, -16, 4], [4, 4, 4]))]],
  'lesion count by location': [['2', liverWith(speck(2), speck(2, 1), speck(5)), { subject: 'segment_2' }], ['1', liverWith(speck(2), speck(2, 1), speck(5)), { subject: 'segment_5' }], ['0', kidneyLesion(10), { subject: 'kidney_right' }]],
  'largest lesion diameter': [['3.0', liverWith(rod(30), speck(8))], ['1.0', liverWith(block([-60, -28, -12], [8, 10, 24]))], [null, liverWith(speck(1), speck(8))]],
  'largest lesion location': [['Segment 2', liverWith(block([-50, -20, 0], [18, 4, 4]), block([-48, -16, 0], [2, 4, 4]))], ['Segments 1 and 2', liverWith(block([-50, -20, 0], [18, 4, 4]))], ['Left kidney', kidneyLesions(8, 4)], ['Right kidney', kidneyLesions(4, 8)], [null, abdomen(LIVER, part('liver_lesion', 20, speck(1)))]],
  'largest lesion slice': [['40.0', liverWith(speck(1))], ['55.0', liverWith(speck(1, 2))]],
  'largest lesion attenuation': [['Hypoattenuating', lesionOf(57)], ['Isoattenuating', lesionOf(58)], ['Isoattenuating', lesionOf(62)], ['Hyperattenuating', lesionOf(63)]],
  'tumor organ HU difference': [['-45.0', lesionOf(15)], ['30.0', lesionOf(90)]],
  'adjacent organ': [['Duodenum', beside('duodenum', 0)], ['Stomach', beside('stomach', 0)], ['None of them', beside('duodenum', 8)]],
  'lesion outlier': [['Yes', liverWith(beam(12), speck(7), speck(8))], ['No', liverWith(beam(10), speck(7), speck(8))], [null, liverWith(beam(40), speck(8))]],
  'liver lesion clustering': [['Highly clustered', liverWith(speck(1), speck(1, 1), speck(5))], ['Somewhat clustered', liverWith(speck(1), speck(1, 1), speck(5), speck(7))], ['Widely distributed', liverWith(speck(1), speck(1, 1), speck(3), speck(5), speck(7))]],
  'inter-segment comparison': [['Segment 5', liverWith(speck(2), speck(5), speck(5, 1)), { subject: 'segment_2,liver_segment_5' }], ['The same number', liverWith(speck(2), speck(5)), { subject: 'segment_2,liver_segment_5' }], ['Segment 2', liverWith(speck(2)), { subject: 'segment_2,liver_segment_5' }]],
  'bilateral kidney asymmetry': [['Left kidney', kidneyLesions(18, 12)], ['About the same', kidneyLesions(16, 12)], ['Right kidney', kidneyLesions(12, 18)]],
  'multi-organ lesion burden comparison': [['Liver lesions', twoSites(22, 20)], ['About the same', twoSites(20, 20)], ['Kidney lesions', twoSites(18, 20)]],

  'splenomegaly grading': [['Normal (no splenomegaly)', spleenOf(310)], ['Mild splenomegaly', spleenOf(320)], ['Mild splenomegaly', spleenOf(500)], ['Moderate splenomegaly', spleenOf(510)], ['Moderate splenomegaly', spleenOf(800)], ['Severe splenomegaly', spleenOf(810)], [null, CUT_SPLEEN]],
  'portal hypertension assessment': [['No', bars({ liver: [1500], spleen: [450] })], ['Yes', bars({ liver: [1500], spleen: [460] })], ['No', bars({ liver: [800], spleen: [310] })], ['Yes', bars({ liver: [800], spleen: [320] })]],
  'fatty liver': [['Not fatty', besideSpleen('liver', 50, 50)], ['Mildly fatty', besideSpleen('liver', 49, 50)], ['Mildly fatty', besideSpleen('liver', 40, 50)], ['Moderately to severely fatty', besideSpleen('liver', 39, 50)], [null, besideSpleen('liver', 100, 120)]],
  'hepatic steatosis grading': [['Grade 0 (none)', besideSpleen('liver', 58, 58)], ['Grade 1 (mild)', besideSpleen('liver', 57, 58)], ['Grade 1 (mild)', besideSpleen('liver', 51, 58)], ['Grade 2 (moderate)', besideSpleen('liver', 50, 58)], ['Grade 2 (moderate)', besideSpleen('liver', 39, 58)], ['Grade 3 (severe)', besideSpleen('liver', 38, 58)], ['Grade 1 (mild)', besideSpleen('liver', 60, 75)], ['Grade 2 (moderate)', besideSpleen('liver', 59, 75)], ['Grade 2 (moderate)', besideSpleen('liver', 42, 84)], ['Grade 3 (severe)', besideSpleen('liver', 41, 84)], [null, besideSpleen('liver', 55, 45)]],
  'pancreatic steatosis': [['No', besideSpleen('pancreas', 35, 50)], ['Yes', besideSpleen('pancreas', 34, 50)], [null, bars({ pancreas: [100, 34], spleen: [100, 50], aorta: [100, 250] })]],
  'PDAC vs PNET classification': [['PDAC (ductal adenocarcinoma)', pancreaticRod('pancreatic_pdac', 10)], ['PNET (neuroendocrine tumor)', pancreaticRod('pancreatic_pnet', 10)], [null, pancreaticRod('pancreatic_tumor', 10)]],
  'pancreatic tumor staging': [['T1', pancreaticRod('pancreatic_pdac', 20)], ['T2', pancreaticRod('pancreatic_pdac', 22)], ['T2', pancreaticRod('pancreatic_pdac', 40)], ['T3', pancreaticRod('pancreatic_lesion', 42)], ['T1', around(SMA, 150)], ['T4', around(SMA, 210)], ['T1', around('veins', 210)], [null, pancreaticRod('pancreatic_cyst', 22)]],
  'pancreatic lesion resectability': [['Resectable', around(SMA, 0)], ['Borderline resectable', around(SMA, 150)], ['Unresectable', around('celiac_trunk', 210)], ['Resectable', around('veins', 150)], ['Borderline resectable', around('veins', 210)], [null, around(SMA, 0, ['celiac_trunk', SMA])], ['Unresectable', around(SMA, 210, [SMA])]],
  'pancreatic cyst resectability': [['No', cystOf(14)], ['Yes', cystOf(16)], ['No', pancreaticRod('pancreatic_cyst', 30)], ['Yes', pancreaticRod('pancreatic_cyst', 32)]],
  'pseudocyst determination': [['No', pancreaticRod('pancreatic_cyst', 10, 14)], ['Yes', pancreaticRod('pancreatic_cyst', 10, 15)]],
  'lesion type classification': [['Cyst', kidneyLesion(34)], ['Tumor', kidneyLesion(35)], [null, kidneyLesion(35, 'kidney_cyst')]],
  'renal mass characterization': [['Fat-containing', kidneyLesion(-11)], ['Simple cyst', kidneyLesion(-10)], ['Simple cyst', kidneyLesion(20)], ['Indeterminate', kidneyLesion(21)], ['Indeterminate', kidneyLesion(70)], ['Hyperattenuating cyst', kidneyLesion(71)], [null, kidneyLesion(71, 'kidney_tumor')]],

  'new lesion existence': [since('Yes', [speck(1)], [speck(1), speck(8)]), since('No', [speck(1)], [beam(8)]), [null, liverWith(speck(1))], [null, liverWith(speck(1)), { baseline: abdomen(LIVER) }]],
  'new lesion counting': [since('2', [speck(1)], [speck(5), speck(8)]), since('0', [speck(1)], [speck(1)])],
  'resolved lesion counting': [since('1', [speck(1), speck(8)], [speck(8)]), since('0', [speck(8)], [speck(8)])],
  'lesion growth': [since('Larger', [rod(20)], [rod(24)]), since('Stable', [rod(20)], [rod(22)]), since('Stable', [rod(20)], [rod(16)]), since('Smaller', [rod(20)], [rod(14)]), since('Resolved', [rod(20)], []), since(null, [rod(20), rod(6, -32)], [rod(36)])],
  'lesion diameter change': [since('4.0', [rod(20)], [rod(24)]), since('-6.0', [rod(20)], [rod(14), speck(8)])],
  'lesion burden change': [since('50.0', [beam(20)], [beam(26), speck(8)]), since('-100.0', [beam(20)], [])],
  'lesion burden trend': [since('Increased', [beam(40)], [beam(50)]), since('Stable', [beam(40)], [beam(48)]), since('Stable', [beam(40)], [beam(32)]), since('Decreased', [beam(40)], [beam(30)])],
};
