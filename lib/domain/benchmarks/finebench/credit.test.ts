import { describe, expect, it } from 'vitest';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import { answerText } from './answer';
import { markAnswer } from './credit';
import { placesText, type Place } from './place';
import type { FineBenchQuestion } from './question';
import { placesIn, SIDELESS, TISSUES } from './read-places';

const lexicon = builtInLexicon();
const creditOf = (asked: Partial<FineBenchQuestion>, reference: string, answer: string | null): number =>
  markAnswer(
    { question: '', finding: null, attribute: null, answerType: 'choice', choices: [], unit: null, ...asked },
    reference,
    answer,
    lexicon,
  ).credit;

describe('numbers', () => {
  it.each([
    ['10 mm', '10.9 mm', 1],
    ['10 mm', '11 mm', 0.5],
    ['10 mm', '9 mm', 0.5],
    ['1.1 cm', '9.9 mm', 0.5],
    ['10 mm', '13 mm', 0.5],
    ['10 mm', '0.7 cm', 0.5],
    ['10 mm', '13.1 mm', 0],
    ['12 mm', '1,2 cm', 1],
    ['12', 'about 1.2 centimeters', 1],
    ['12 mm', '12', 1],
    ['12 mm', 'the L1 lesion is 12mm', 1],
    ['12 mm', '12 mL', 0],
    ['12 mm', 'small', 0],
    ['1,200 mL', '1.2 L', 1],
    ['2 cm³', '2000 mm3', 1],
    ['-50 HU', '−52 HU', 1],
    ['-50 HU', '50 HU', 0],
    ['0 HU', '0 HU', 1],
    ['0 HU', '1 HU', 0],
    ['30 x 20 mm', '2 x 3 cm', 1],
    ['30x20 mm', '3 cm by 16 mm', 0.5],
    ['30 x 20 mm', '30 x 10 mm', 0],
    ['30 x 20 mm', '30 mm', 1],
    ['30 x 20 mm', '20 mm', 0],
    ['3-5 mm', '4 mm', 1],
    ['3 to 5 mm', '6 mm', 0.5],
    ['3 to 5 mm', '0.3–0.5 cm', 1],
    ['10 mm', '9-11 mm', 0.5],
    ['10 mm', '1-100 mm', 0],
  ])('%s answered as %s earns %d', (reference, answer, credit) => {
    expect(creditOf({ answerType: 'number', unit: 'mm' }, reference, answer)).toBe(credit);
  });

  it("takes a node's short axis, and a count in words", () => {
    expect(
      creditOf({ answerType: 'number', unit: 'mm', attribute: 'short axis' }, '19 x 11 mm', '11 mm'),
    ).toBe(1);
    expect(creditOf({ answerType: 'number' }, '3', 'Three nodules')).toBe(1);
  });
});

describe('places', () => {
  it.each([
    ['lung nodule', 'right upper lobe', 'RUL', 1],
    ['lung nodule', 'right upper lobe', 'in the superior lobe of the right lung', 1],
    ['lung nodule', 'right upper lobe', 'right lung', 0.5],
    ['lung nodule', 'right upper lobe', 'upper lobe', 0.5],
    ['lung nodule', 'right upper lobe', 'apical segment of the right upper lobe', 0.5],
    ['lung nodule', 'right upper lobe, posterior segment', 'RUL anterior segment', 0.5],
    ['lung nodule', 'right upper lobe', 'left upper lobe', 0],
    ['lung nodule', 'right upper lobe', 'right lower lobe', 0],
    ['lung nodule', 'right upper lobe', 'not in the right upper lobe', 0],
    ['lung nodule', 'lingula', 'left upper lobe', 0.5],
    ['lung nodule', 'both lower lobes', 'RLL and LLL', 1],
    ['lung nodule', 'both lower lobes', 'left lower lobe', 0.5],
    ['lung nodule', 'right upper lobe; right lower lobe', 'right upper and lower lobes', 1],
    ['pleural effusion', 'right pleura', 'right', 1],
    ['pleural effusion', 'right pleura', 'bilateral', 0.5],
    ['pleural effusion', 'right pleura', 'left', 0],
    ['liver lesion', 'liver, segment VII', 'segment 7', 1],
    ['liver lesion', 'liver, segment VII', 'right hepatic lobe', 0.5],
    ['liver lesion', 'liver, segment VII', 'left lobe', 0],
    ['liver lesion', 'liver, segment VII', 'segment VI', 0],
    ['lymphadenopathy', 'subcarinal', 'mediastinal', 0.5],
    ['lymphadenopathy', 'subcarinal', 'paratracheal', 0],
    ['fracture', 'lumbar spine, L1', 'L3', 0],
    ['fracture', 'left rib, seventh; left rib, eighth', 'left 7th and 8th ribs', 1],
    [null, 'foramen of Winslow', 'Foramen of Winslow.', 1],
  ])('%s in %s, answered as %s, earns %d', (finding, reference, answer, credit) => {
    expect(creditOf({ answerType: 'location', finding }, reference, answer)).toBe(credit);
  });

  it('reads every site of the lexicon back as it was written, on either side', () => {
    const sites = Object.keys(lexicon.data.anatomy).filter(
      (site) => ![...TISSUES, ...SIDELESS].includes(site),
    );
    const places = sites.flatMap((site) =>
      (['left', 'right', 'bilateral'] as const).map((side): Place => ({ side, site, parts: [] })),
    );
    expect(places.map((place) => placesIn(placesText([place]), null, lexicon))).toEqual(
      places.map((place) => [place]),
    );
  });
});

describe('categories', () => {
  it.each([
    ['spiculated', 'Spicular margins.', 1],
    ['part solid', 'semi-solid', 1],
    ['ground-glass', 'GGO', 1],
    ['mild', 'small', 1],
    ['two', '2', 1],
    ['yes', 'Yes, in the liver.', 1],
    ['irregular', 'spiculated', 0.5],
    ['moderate', 'mild to moderate', 0.5],
    ['multiple', 'three', 0.5],
    ['yes', 'described as lung mass', 0.5],
    ['solid', 'part solid', 0],
    ['mild', 'severe', 0],
    ['calcified', 'noncalcified', 0],
    ['spiculated', 'not spiculated', 0],
    ['yes', 'no', 0],
  ])('%s answered as %s earns %d', (reference, answer, credit) => {
    expect(creditOf({}, reference, answer)).toBe(credit);
  });

  it('gives [NULL] nothing, unless the reference itself says that it is not stated', () => {
    for (const answer of [null, '', '[NULL]']) expect(creditOf({}, 'no', answer)).toBe(0);
    expect(creditOf({}, 'not stated', null)).toBe(1);
    expect(creditOf({}, 'not stated', 'round')).toBe(0);
  });
});

it("marks a physician's form by the same rules", () => {
  const size = answerText({ type: 'number', typed: '1,2', unit: 'cm' });
  expect(creditOf({ answerType: 'number', unit: 'mm' }, '12 mm', size)).toBe(1);
  const place = answerText({ type: 'location', side: 'right', place: 'upper lobe' });
  expect(creditOf({ answerType: 'location' }, 'right upper lobe', place)).toBe(1);
  expect(answerText({ type: 'notStated' })).toBeNull();
});
