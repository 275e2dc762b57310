import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { isWithin } from './place';

/** How a finding of the benchmark is recognised, and what the shipped schema asks about it. */
export interface Kind {
  name: string;
  /** The lexicon's findings, with all that are a kind of them. */
  is: string[];
  /** The lexicon's sites, with their parts. Empty for anywhere. */
  sites: string[];
  asks: string[];
  /** Kinds that share this may be two readers' names for one thing. */
  family: string | null;
}

const list = (text: string): string[] => (text ? text.split(', ') : []);
const kind = (name: string, is: string, sites: string, asks: string, family: string | null = null): Kind => ({
  name,
  is: list(is),
  sites: list(sites),
  asks: list(asks),
  family,
});

const LESION = 'location, size, size class, density, margin, shape, number, calcification, interior, wall';
const ORGAN_LESION = `${LESION}, enhancement, attenuation, diagnosis`;
const CYST =
  'location, size, size class, number, complexity, density, margin, shape, wall, calcification, attenuation';
const OPACITY = 'location, size, severity, distribution, zone, shape, margin';
const FLUID = 'location, size, severity, loculation';
const STONE = 'location, size, size class, number, obstruction, attenuation';
const WIDENING = 'size, severity';
const NODE = 'location, short axis, number, calcification, interior, shape';
const SOLID = 'lesion, soft tissue';
const CALCIFIED = 'atherosclerosis, calcification, plaque';
const ARTERIES = 'aorta, iliac artery, splenic artery, renal artery, mesenteric artery, celiac artery';

export const LYMPHADENOPATHY = 'lymphadenopathy';
export const SMALL_NODE = 'small lymph node';

/** CT-RATE's 18 labels come first, in its order. */
const CHEST: Kind[] = [
  kind('medical material', 'device', '', 'device, location'),
  kind('arterial wall calcification', CALCIFIED, ARTERIES, 'location, severity, distribution'),
  kind('cardiomegaly', 'enlargement', 'heart', 'location, severity'),
  kind('pericardial effusion', 'effusion, collection', 'pericardium', 'size, severity'),
  kind(
    'coronary artery wall calcification',
    CALCIFIED,
    'coronary artery',
    'location, severity, distribution',
  ),
  kind(
    'hiatal hernia',
    'hiatal hernia, hernia',
    'esophagus, paraesophageal, stomach',
    'hernia type, severity, size',
  ),
  kind(LYMPHADENOPATHY, 'lymph node', '', NODE, 'node'),
  kind('emphysema', 'emphysema', 'lung', 'location, severity, emphysema type, distribution'),
  kind(
    'atelectasis',
    'atelectasis',
    'lung',
    'location, size, severity, shape, extent, mechanism, distribution',
  ),
  kind(
    'lung nodule',
    `nodule, metastasis, ${SOLID}`,
    'lung',
    `${LESION}, zone, distribution, lung diagnosis`,
    'lung lesion',
  ),
  kind('lung opacity', 'opacity', 'lung', `${OPACITY}, density`, 'opacity'),
  kind('pulmonary fibrotic sequela', 'fibrosis', 'lung', 'location, severity, shape, zone, calcification'),
  kind('pleural effusion', 'effusion, collection', 'pleura', FLUID),
  kind(
    'mosaic attenuation pattern',
    'mosaic attenuation, air trapping',
    'lung',
    'location, severity, distribution',
  ),
  kind(
    'peribronchial thickening',
    'thickening',
    'bronchus, main bronchus',
    'location, severity, distribution, zone',
  ),
  kind('consolidation', 'consolidation', 'lung', `${OPACITY}, interior`, 'opacity'),
  kind(
    'bronchiectasis',
    'bronchiectasis, enlargement',
    'bronchus',
    'location, severity, bronchiectasis type, zone',
  ),
  kind(
    'interlobular septal thickening',
    'thickening',
    'interlobular septum',
    'location, severity, pattern, distribution',
  ),

  kind('lung mass', 'mass', 'lung', `${LESION}, zone, enhancement`, 'lung lesion'),
  kind('lung cavity', 'cavity', 'lung', 'location, size, wall, margin, number', 'lung lesion'),
  kind('lung cyst', 'bulla, cyst', 'lung', 'location, size, wall, number, zone'),
  kind('pneumonia', 'pneumonia, pneumonitis', 'lung', 'location, severity, distribution', 'opacity'),
  kind('tree-in-bud pattern', 'tree in bud', 'lung', 'location, severity, distribution', 'opacity'),
  kind('reticulation', 'reticulation', 'lung', 'location, severity, zone', 'opacity'),
  kind('honeycombing', 'honeycombing', 'lung', 'location, severity, zone'),
  kind('mucus plugging', 'mucus plug', 'lung', 'location, severity'),
  kind('pulmonary edema', 'edema', 'lung', 'location, severity'),
  kind('lung contusion', 'contusion, hemorrhage', 'lung', `${OPACITY}, density`, 'opacity'),
  kind('pneumomediastinum', 'pneumomediastinum', 'mediastinum', 'severity'),
  kind('subcutaneous emphysema', 'subcutaneous emphysema', '', 'location, severity'),
  kind('pneumothorax', 'pneumothorax', 'pleura', FLUID),
  kind(
    'pleural thickening',
    'thickening, plaque, calcification',
    'pleura',
    'location, size, severity, pattern, calcification',
  ),
  kind('pleural lesion', SOLID, 'pleura', LESION),
  kind('pericardial thickening', 'thickening', 'pericardium', 'size, severity, calcification'),
  kind('pulmonary embolism', 'thrombus', 'pulmonary artery, lung', 'location, extent, age'),
  kind('pulmonary artery dilatation', 'enlargement', 'pulmonary artery', WIDENING),
  kind('aortic dilatation', 'enlargement', 'aorta', `location, ${WIDENING}, aneurysm shape`),
  kind('aortic dissection', 'dissection', 'aorta', 'location, age'),
  kind('valve calcification', 'calcification', 'aortic valve, mitral valve', 'location, severity'),
  kind('mediastinal mass', SOLID, 'mediastinum, hilum', ORGAN_LESION),
  kind('thyroid nodule', SOLID, 'thyroid', LESION),
  kind('goiter', 'goiter, enlargement', 'thyroid', 'location, severity'),
  kind('breast lesion', SOLID, 'breast', LESION),
  kind(SMALL_NODE, '', '', NODE, 'node'),
];

const ABDOMEN: Kind[] = [
  kind('hepatic steatosis', 'steatosis', 'liver', 'severity, distribution, attenuation'),
  kind('hepatomegaly', 'enlargement', 'liver', WIDENING),
  kind('cirrhosis', 'cirrhosis', 'liver', 'severity'),
  kind('liver cyst', 'cyst', 'liver', CYST, 'liver'),
  kind('liver lesion', SOLID, 'liver', ORGAN_LESION, 'liver'),
  kind('biliary dilatation', 'enlargement', 'bile duct', `location, ${WIDENING}`),
  kind('gallstone', 'stone', 'gallbladder', 'size, size class, number, calcification'),
  kind('bile duct stone', 'stone', 'bile duct', STONE),
  kind('gallbladder wall thickening', 'thickening', 'gallbladder', `${WIDENING}, distribution`),
  kind('gallbladder lesion', SOLID, 'gallbladder', ORGAN_LESION),
  kind('cholecystitis', 'cholecystitis', 'gallbladder', 'age, severity'),
  kind('splenomegaly', 'enlargement', 'spleen', WIDENING),
  kind('splenic lesion', SOLID, 'spleen', ORGAN_LESION),
  kind('pancreatic duct dilatation', 'enlargement', 'pancreatic duct', WIDENING),
  kind('pancreatic cyst', 'cyst', 'pancreas', CYST, 'pancreas'),
  kind('pancreatic lesion', SOLID, 'pancreas', ORGAN_LESION, 'pancreas'),
  kind('pancreatic atrophy', 'atrophy', 'pancreas', 'location, severity, distribution'),
  kind('pancreatitis', 'pancreatitis', 'pancreas', 'location, age, severity'),
  kind('adrenal nodule', SOLID, 'adrenal', ORGAN_LESION),
  kind('adrenal thickening', 'thickening, enlargement', 'adrenal', 'location, severity, pattern'),
  kind('renal cyst', 'cyst', 'kidney', CYST, 'kidney'),
  kind('renal lesion', SOLID, 'kidney', ORGAN_LESION, 'kidney'),
  kind('renal stone', 'stone', 'kidney', STONE, 'stone'),
  kind('ureteral stone', 'stone', 'ureter', STONE, 'stone'),
  kind('hydronephrosis', 'hydronephrosis, enlargement', 'collecting system', 'location, severity'),
  kind('renal atrophy', 'atrophy', 'kidney', 'location, severity'),
  kind('bladder wall thickening', 'thickening', 'bladder', `${WIDENING}, distribution`),
  kind('bladder lesion', SOLID, 'bladder', ORGAN_LESION),
  kind('bowel obstruction', 'obstruction', 'bowel', 'location, severity', 'bowel dilatation'),
  kind('appendiceal dilatation', 'enlargement, thickening', 'appendix', WIDENING),
  kind('bowel dilatation', 'enlargement, ileus', 'bowel', `location, ${WIDENING}`, 'bowel dilatation'),
  kind(
    'bowel wall thickening',
    'thickening',
    'bowel, stomach, esophagus',
    `location, ${WIDENING}, distribution`,
  ),
  kind('bowel mass', SOLID, 'bowel, stomach, esophagus', ORGAN_LESION),
  kind('diverticulosis', 'diverticulosis', 'bowel', 'location, severity'),
  kind('diverticulitis', 'diverticulitis', 'colon', 'location, age, severity'),
  kind('colitis', 'colitis', 'colon', 'location, severity'),
  kind('appendicitis', 'appendicitis', 'appendix', 'age, size'),
  kind('ascites', 'ascites, effusion', 'peritoneum, pelvis', 'location, severity, loculation'),
  kind('free air', 'pneumoperitoneum', 'peritoneum', 'location, severity'),
  kind(
    'fluid collection',
    'collection',
    '',
    'location, size, severity, enhancement, wall, loculation, margin, shape, fluid diagnosis',
  ),
  kind('fat stranding', 'stranding', '', 'location, severity'),
  kind('peritoneal lesion', SOLID, 'peritoneum, retroperitoneum', ORGAN_LESION),
  kind('abdominal wall hernia', 'hernia', 'abdominal wall, inguinal', 'location, size, severity, density'),
  kind(
    'venous thrombosis',
    'thrombus',
    'portal vein, splenic vein, mesenteric vein, hepatic vein, renal vein, iliac vein, vena cava',
    'location, age',
  ),
  kind(
    'arterial aneurysm',
    'aneurysm',
    'iliac artery, splenic artery, renal artery, hepatic artery, celiac artery',
    'location, size, aneurysm shape',
  ),
  kind('varix', 'varix', '', 'location, severity'),
  kind('infarct', 'infarct', '', 'location, size, shape, age'),
  kind('laceration', 'laceration', '', 'location, size'),
  kind(
    'soft tissue lesion',
    SOLID,
    'chest wall, abdominal wall, subcutaneous, muscle, neck, axilla, pelvis',
    ORGAN_LESION,
  ),
  kind('prostate enlargement', 'enlargement', 'prostate', `${WIDENING}, volume`),
  kind('uterine lesion', `fibroid, ${SOLID}`, 'uterus', 'size, number, calcification, uterine diagnosis'),
  kind('ovarian cyst', 'cyst', 'ovary', CYST, 'ovary'),
  kind('ovarian lesion', SOLID, 'ovary', ORGAN_LESION, 'ovary'),
  kind('fracture', 'fracture, height loss', 'bone', 'location, number, age, displacement, severity'),
  kind('bone lesion', SOLID, 'bone', 'location, size, bone density, margin, number, bone diagnosis'),
  kind('degenerative change', 'degenerative change', 'bone', 'location, severity'),
  kind('osteopenia', 'osteopenia', 'bone', 'severity'),
  kind('scoliosis', 'scoliosis', 'spine', 'severity'),
  kind('prior surgery', 'postoperative change', '', 'location'),
];

export const CATALOGUE = [...CHEST, ...ABDOMEN];
const BY_NAME = new Map(CATALOGUE.map((one) => [one.name, one]));
export const kindNamed = (name: string): Kind | undefined => BY_NAME.get(name);

/** Findings that are one kind wherever they are, though a broader word shares that kind in only some sites. */
const SELF_EVIDENT: Record<string, string> = {
  atherosclerosis: 'arterial wall calcification',
  bronchiectasis: 'bronchiectasis',
  hydronephrosis: 'hydronephrosis',
  diverticulosis: 'diverticulosis',
  fibroid: 'uterine lesion',
};

/** The kind of the lexicon's finding in a site. The narrowest finding decides, and then the narrowest site. */
export function kindOf(finding: string, site: string | null, lexicon: Lexicon): Kind | undefined {
  const wholes = site && site in lexicon.data.anatomy ? lexicon.wholesOf(site) : [];
  for (const broader of lexicon.kindsOf(finding)) {
    const kinds = CATALOGUE.filter(({ is }) => is.includes(broader));
    const placed = wholes.flatMap((whole) => kinds.filter(({ sites }) => sites.includes(whole)));
    const found = placed.at(0) ?? kinds.find(({ sites }) => sites.length === 0);
    if (found) return found;
    const own = lexicon.data.findings[broader]?.anatomy ?? null;
    if (Object.hasOwn(SELF_EVIDENT, broader) && site === own) return kindNamed(SELF_EVIDENT[broader]);
    if (kinds.length > 0 && own) return undefined;
  }
  return undefined;
}

/** Tissues that run through an organ, which is then the place. */
export const HOMES: Record<string, string> = {
  bronchus: 'lung',
  'interlobular septum': 'lung',
  'collecting system': 'kidney',
};
const SPREAD = [
  'arterial wall calcification',
  'valve calcification',
  'abdominal wall hernia',
  'venous thrombosis',
  'arterial aneurysm',
  'soft tissue lesion',
];

/** Where a finding is when no site is named, so that "right" places a pleural effusion fully. */
export function homeOf(finding: string | null): string | null {
  const site = finding === null || SPREAD.includes(finding) ? undefined : kindNamed(finding)?.sites.at(0);
  return site === undefined ? null : (HOMES[site] ?? site);
}

export const canHold = (one: Kind, site: string | null, lexicon: Lexicon): boolean =>
  site === null ||
  one.sites.length === 0 ||
  one.sites.some((whole) => isWithin(site, HOMES[whole] ?? whole, lexicon));
