import { OWN_RULE, sourceOf, thresholdOf, type ThresholdEdits, type ThresholdKey } from '../thresholds';
import type { ToolResult } from './trace';

interface Entry {
  /** Beside the words of its topic. A query's word matches one that it begins with. */
  stems: string;
  text(value: (key: ThresholdKey) => number): string;
  /** Set where the way in which the thresholds combine is DeltaRead's. */
  isOwnRule?: true;
  /** For an entry without thresholds. */
  source?: string;
}

/** By topic. Its numbers come from the thresholds table, so a look-up always agrees with the answers. */
const ENTRIES = {
  'splenomegaly threshold and grading': {
    stems: 'spleen splenic enlarg grade mild moderate severe volume size',
    text: (t) =>
      `The spleen is enlarged when its volume is above ${t('spleenEnlargedCm3')} cm³. Splenomegaly is mild up to ${t('spleenModerateCm3')} cm³, moderate up to ${t('spleenSevereCm3')} cm³, and severe above that.`,
  },
  'organ enlargement by volume': {
    stems: 'liver hepatomegaly pancrea kidney renal nephromegaly enlarg normal size',
    text: (t) =>
      `An organ is enlarged when its volume is above: liver ${t('liverEnlargedCm3')} cm³, pancreas ${t('pancreasEnlargedCm3')} cm³, one kidney ${t('kidneyEnlargedCm3')} cm³, spleen ${t('spleenEnlargedCm3')} cm³.`,
  },
  'portal hypertension': {
    stems: 'cirrho spleen splenomegaly liver varic',
    isOwnRule: true,
    text: (t) =>
      `Volumes suggest portal hypertension when the spleen is above ${t('spleenEnlargedCm3')} cm³ and also more than ${t('portalSpleenToLiver')} times the liver's volume. Collateral veins and ascites are further signs, which volumes do not show.`,
  },
  'fatty liver': {
    stems: 'fat hepatic steatosis spleen ratio l/s',
    text: (t) =>
      `On unenhanced CT the liver is fatty when its attenuation divided by the spleen's is below ${t('fattyLiverRatio')}. A liver below ${t('fattyLiverModerateHu')} HU is at least moderately fatty, whatever the ratio.`,
  },
  'hepatic steatosis grading': {
    stems: 'liver fat grade kodama',
    isOwnRule: true,
    text: (t) =>
      `On unenhanced CT, take the worse of two grades. By liver attenuation: grade 1 below ${t('steatosisMildHu')} HU, grade 2 below ${t('steatosisModerateHu')}, grade 3 below ${t('steatosisSevereHu')}. By the ratio of liver to spleen: grade 1 below ${t('fattyLiverRatio')}, grade 2 below ${t('steatosisModerateRatio')}, grade 3 below ${t('steatosisSevereRatio')}. Otherwise grade 0.`,
  },
  'pancreatic steatosis': {
    stems: 'pancrea fat spleen ratio p/s infiltrat',
    text: (t) =>
      `On unenhanced CT the pancreas is fatty when its attenuation divided by the spleen's is below ${t('fattyPancreasRatio')}.`,
  },
  'lesion attenuation against its organ': {
    stems: 'hypo iso hyper dens',
    text: (t) =>
      `A lesion is isoattenuating when its mean is within ${t('isoattenuatingSd')} standard deviations of the organ's, taking the organ's deviation. Otherwise it is hypoattenuating if lower and hyperattenuating if higher.`,
  },
  'PDAC and PNET': {
    stems: 'pancrea adenocarcinoma ductal neuroendocrine classif',
    source: 'DeepTumorVQA’s knowledge base, citing NCCN',
    text: () =>
      'Ductal adenocarcinoma (PDAC) tends to enhance less than the gland, to have ill-defined edges and to arise in the head. A neuroendocrine tumor (PNET) tends to enhance at least as much as the gland and to be sharply outlined. Attenuation alone does not settle it: segment pancreatic_pdac and pancreatic_pnet.',
  },
  'pancreatic tumor T staging': {
    stems: 'pancrea stag ajcc tnm t1 t2 t3 t4 cancer category',
    text: (t) =>
      `By greatest dimension a pancreatic tumor is T1 up to ${t('t2Cm')} cm, T2 up to ${t('t3Cm')} cm and T3 above that. It is T4 at any size if it touches at least ${t('t4ContactDeg')}° of the celiac trunk, superior mesenteric artery or common hepatic artery.`,
  },
  'pancreatic tumor resectability': {
    stems: 'pancrea resect borderline unresect surg vessel vascular encas nccn',
    isOwnRule: true,
    text: (t) =>
      `A pancreatic tumor is unresectable if it touches more than ${t('encasementDeg')}° of the celiac trunk, superior mesenteric artery or common hepatic artery. It is borderline resectable with less contact to one of them, or with more than ${t('encasementDeg')}° around the portal or superior mesenteric vein. Otherwise it is resectable.`,
  },
  'pancreatic cyst resection': {
    stems: 'pancrea resect surg remov',
    text: (t) =>
      `A pancreatic cyst meets the size criterion for resection when its volume is above ${t('cystResectionCm3')} cm³ or its axial diameter above ${t('cystResectionCm')} cm.`,
  },
  'pseudocyst or mucinous cyst': {
    stems: 'pancrea mucin attenuation',
    text: (t) =>
      `A pancreatic cyst whose mean attenuation is above ${t('pseudocystHu')} HU is more likely a pseudocyst, and otherwise more likely mucinous.`,
  },
  'kidney lesion type, cyst or tumor': {
    stems: 'renal classif solid',
    text: (t) =>
      `A kidney lesion whose mean attenuation is above ${t('renalTumorHu')} HU is taken for a tumor, and otherwise for a cyst.`,
  },
  'renal mass characterization': {
    stems: 'kidney bosniak simple indeterminate hyperattenuating cyst',
    text: (t) =>
      `On unenhanced CT a renal mass from ${t('simpleCystLowHu')} to ${t('simpleCystHighHu')} HU is a simple cyst, one above ${t('denseCystHu')} HU a hyperattenuating cyst, and one in between indeterminate. Below ${t('simpleCystLowHu')} HU it contains fat.`,
  },
  'lesion growth between scans': {
    stems: 'grow larger smaller stable shrink change recist progress response diameter',
    text: (t) =>
      `A lesion is larger if its longest axial diameter has risen by at least ${t('growthPercent')}%, and smaller if it has fallen by at least ${t('shrinkagePercent')}%, in either case by at least ${t('leastChangeMm')} mm. Otherwise it is stable.`,
  },
  'lesion burden trend': {
    stems: 'change increase decrease total volume tumor',
    text: (t) =>
      `Lesion burden has increased or decreased if the total volume of the lesions has changed by at least ${t('burdenChangePercent')}%. Otherwise it is stable.`,
  },
  'tumor burden percentage': {
    stems: 'lesion share volume',
    source: 'DeepTumorVQA’s knowledge base',
    text: () =>
      'Tumor burden is the total volume of the lesions as a percentage of the volume of their organ, lesions included.',
  },
  'lesion outlier': {
    stems: 'largest second',
    text: (t) =>
      `Of three or more lesions, the largest is an outlier if it has at least ${t('outlierTimes')} times the volume of the second.`,
  },
  'liver lesion clustering': {
    stems: 'cluster distribut',
    text: (t) =>
      `Liver lesions are highly clustered if one segment holds over ${t('clusteredPercent')}% of them, somewhat clustered if two segments hold at least ${t('somewhatClusteredPercent')}%, and otherwise widely distributed.`,
  },
  'bilateral kidney asymmetry': {
    stems: 'renal left right compar',
    text: (t) =>
      `One kidney is more affected if its lesions have at least ${t('asymmetryTimes')} times the volume of the other's. Two volumes are about the same if they differ by at most ${t('sameVolumePercent')}% of the larger.`,
  },
  'Couinaud liver segments': {
    stems: 'segment hepatic lobe caudate anatom',
    source: 'Couinaud’s classification',
    text: () =>
      'Segment 1 is the caudate lobe. On the left, 2 and 3 are lateral and 4 is medial. On the right, 8 and 5 are anterior and 7 and 6 posterior, the first of each pair being the upper.',
  },
} satisfies Record<string, Entry>;
export type Topic = keyof typeof ENTRIES;

const SMALL_WORDS = new Set('and or by its against between t'.split(' '));
const wordsOf = (text: string): string[] => [
  ...new Set(
    (
      text
        .toLowerCase()
        .replaceAll('tumour', 'tumor')
        .match(/[a-z\d/]+/g) ?? []
    ).filter((word) => !SMALL_WORDS.has(word)),
  ),
];
const INDEX = Object.entries<Entry>(ENTRIES).map(([topic, entry]) => ({
  topic,
  entry,
  stems: wordsOf(`${topic} ${entry.stems}`),
}));

function passage(entry: Entry, edits: ThresholdEdits): ToolResult {
  const used = new Map<ThresholdKey, number>();
  const text = entry.text((key) => {
    used.set(key, thresholdOf(key, edits));
    return thresholdOf(key, edits);
  });
  const sources = [
    entry.source,
    ...[...used.keys()].map((key) => sourceOf(key, edits)),
    entry.isOwnRule && OWN_RULE,
  ];
  return {
    text,
    source: [...new Set(sources.filter(Boolean))].join('; '),
    thresholds: Object.fromEntries(used),
  };
}

/** The passage that fits best, and the next if it fits nearly as well. A rare word counts for more than a common one. */
export function lookUp(query: string, edits: ThresholdEdits): ToolResult {
  const words = wordsOf(query);
  const has = ({ stems }: (typeof INDEX)[number], word: string): boolean =>
    stems.some((stem) => word.startsWith(stem));
  const ranked = INDEX.map((indexed) => ({
    entry: indexed.entry,
    score:
      indexed.topic === query
        ? Infinity
        : words
            .filter((word) => has(indexed, word))
            .reduce((sum, word) => sum + 1 / INDEX.filter((other) => has(other, word)).length, 0),
  }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  if (ranked.length === 0)
    return { results: [], error: 'Nothing fits that query.', topics: Object.keys(ENTRIES) };
  const best = ranked.slice(0, 2).filter(({ score }) => score >= 0.6 * ranked[0].score);
  return { results: best.map(({ entry }) => passage(entry, edits)) };
}
