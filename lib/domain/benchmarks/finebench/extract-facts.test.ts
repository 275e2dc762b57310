import { expect, it } from 'vitest';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import { reportOf } from '@/lib/testing/finebench-probes';
import { CATALOGUE } from './catalogue';
import { extractFacts } from './extract-facts';

const lexicon = builtInLexicon();
const present = (text: string) => extractFacts(reportOf(text), lexicon).filter(({ isPresent }) => isPresent);
const triples = (text: string): string[] =>
  present(text).map(({ finding, facts }) =>
    [finding, ...new Set(facts.map(({ value }) => value))].join(' | '),
  );

it.each([
  ['Heart size increased.', ['cardiomegaly']],
  ['Small right pleural effusion; none on the left.', ['pleural effusion | right pleura | mild']],
  ['Right pleural effusion, and there is none on the left.', ['pleural effusion | right pleura']],
  ['Atelectasis in the right lower lobe, sparing the left lower lobe.', ['atelectasis | right lower lobe']],
  ['Emphysema in both upper lobes with sparing of the lower lobes.', ['emphysema | both upper lobes']],
  ['Nodules in both lungs except the lingula.', ['lung nodule | both lungs']],
  [
    'No significant change in the 8 mm solid left upper lobe nodule.',
    ['lung nodule | left upper lobe | solid | 8 mm'],
  ],
  [
    'A 14 mm nodule with a 6 mm solid component lies on the left fissure.',
    ['lung nodule | left lung | part solid | perifissural | 14 mm'],
  ],
  [
    'On the right, scarring and bronchiectasis are observed at the apex.',
    ['pulmonary fibrotic sequela | right lung', 'bronchiectasis | right lung, apical'],
  ],
  [
    'Calibration of the aortic arch is 36 mm, slightly above normal.',
    ['aortic dilatation | aortic arch | 36 mm'],
  ],
  ['The pulmonary trunk is 34 mm and it shows dilatation.', ['pulmonary artery dilatation | 34 mm']],
  [
    'Atheroma plaques are present in the aorta and coronary arteries.',
    ['arterial wall calcification | aorta', 'coronary artery wall calcification'],
  ],
  [
    'Consolidations and ground glass areas are observed in the middle lobe and lower lobe of the right lung.',
    [
      'consolidation | right middle lobe; right lower lobe',
      'lung opacity | right middle lobe; right lower lobe | ground glass',
    ],
  ],
  [
    'Density increases consistent with linear atelectasis are observed in the posterobasal segments of the lower lobes of both lungs.',
    ['atelectasis | both lower lobes, posterior basal segment | linear'],
  ],
  ['There are millimetric nonspecific nodules in both lungs.', ['lung nodule | both lungs | tiny']],
  [
    'Paratracheal lymph nodes with short axes less than 1 cm are observed.',
    ['small lymph node | paratracheal | < 10 mm'],
  ],
  [
    'Enlarged right hilar (15 mm) and subcarinal (22 mm) lymph nodes.',
    ['lymphadenopathy | right hilum | 15 mm', 'lymphadenopathy | subcarinal | 22 mm'],
  ],
  [
    'Moderate right and small left pleural effusions.',
    ['pleural effusion | right pleura | moderate', 'pleural effusion | left pleura | mild'],
  ],
  [
    'A 3 cm mass in the left upper lobe with central necrosis abuts the mediastinum.',
    ['lung mass | left upper lobe | 30 mm | necrotic'],
  ],
  [
    'There is a nodule in the lingula. It measures 8 mm and is not calcified.',
    ['lung nodule | lingula | noncalcified | 8 mm'],
  ],
  ['Emphysema and a 6 mm nodule in the RUL.', ['emphysema', 'lung nodule | right upper lobe | 6 mm']],
  [
    'Solid nodules measuring 3 to 5 mm are seen in the right upper and lower lobes.',
    ['lung nodule | right upper lobe; right lower lobe | solid | 3 to 5 mm'],
  ],
  [
    'Liver and biliary tree: The segment 4A lesion is now 3.1 x 2.2 cm, previously 2.0 x 1.5 cm.',
    ['liver lesion | liver, segment IV | 31 x 22 mm'],
  ],
  [
    'A hypodense lesion of 14 mm was observed in liver segment 6 (cyst?).',
    ['liver cyst | liver, segment VI | hypodense | 14 mm'],
  ],
  [
    'Spleen: Enlarged at 15 cm. Gallbladder: Surgically absent.',
    ['splenomegaly | 150 mm', 'prior surgery | gallbladder'],
  ],
  [
    'Kidneys and ureters: 3 mm nonobstructing stone in the left lower pole (3/45).',
    ['renal stone | left kidney, lower pole | nonobstructive | 3 mm'],
  ],
  ['Adrenal glands: 2 cm right nodule of -5 HU.', ['adrenal nodule | right adrenal | 20 mm | -5 HU']],
])('reads “%s”', (text, expected) => {
  expect(triples(text)).toEqual(expected);
});

it.each([
  'Pericardial thickening-effusion was not detected. Heart contour size is natural.',
  'No lymph node was detected in mediastinal and hilar pathological size and appearance.',
  'Mass lesion with distinguishable borders - active infiltration was not detected in both lungs.',
  'The heart is not enlarged and the pleural spaces are free of fluid. Axillary nodes are not enlarged.',
  'Lymph nodes: Normal. Peritoneal cavity: No free fluid. Kidneys and ureters: No renal/ureteral calculi.',
  'No periappendiceal fluid collection to suggest acute appendicitis.',
  'The left pleural effusion has resolved. Follow-up is recommended to exclude a mass.',
  'History: known liver metastases.',
])('finds nothing in “%s”', (text) => {
  expect(triples(text)).toEqual([]);
});

it('gives the words of each fact, in its section, whatever markup lies around them', () => {
  const report = { findings: 'No ascites.', impression: '<b>Spiculated</b> 1.2 cm nodule in the RUL.' };
  const [, { span, facts }] = extractFacts(report, lexicon);
  const quotes = [span, ...facts.map((fact) => fact.span)].map(
    (one) => one && report[one.section].slice(one.start, one.end),
  );
  expect(quotes).toEqual(['nodule', 'RUL', 'Spiculated', '1.2 cm']);
});

it("recognises CT-RATE's 18 labels, and every other finding by its own name", () => {
  expect(CATALOGUE[17].name).toBe('interlobular septal thickening');
  const named = CATALOGUE.filter(
    ({ name }) =>
      !/^(?:prior surgery|soft tissue lesion|arterial aneurysm|venous thrombosis|valve calcification)$/.test(
        name,
      ),
  );
  const misread = named.filter(({ name }) => present(`There is ${name}.`).at(0)?.finding !== name);
  expect(misread.map(({ name }) => name)).toEqual([]);
});
