import { expect, test } from 'vitest';
import type { TumorQuestion } from '../question';
import { SUBTYPES, type Subtype } from '../subtypes';
import { chainOf } from './chain';
import { tumorTallies } from './metrics';
import { markReply, thresholdMra, type Mark } from './score';
import { scoreQuestions, type ScoredPair } from './score-run';

const asked = (subtype: Subtype, ...options: string[]): TumorQuestion => ({
  question: '?',
  subtype,
  ...SUBTYPES[subtype],
  options,
});
const GRADING = asked(
  'splenomegaly grading',
  'Normal (no splenomegaly)',
  'Moderate splenomegaly',
  'Severe splenomegaly',
  'Mild splenomegaly',
);

/** As the careful parser reads it, and as the authors'. */
const both = (content: TumorQuestion, answer: string, reply: string, letters?: string[]): Mark[] =>
  (['careful', 'authors'] as const).map((parsing) =>
    markReply({ content, answer, letters: letters ?? [] }, reply, letters ? 'choice' : 'free', parsing)!,
  );

test.each([
  ['C', 'C', 'C'],
  ['c.', 'C', 'C'],
  ['Answer: C', 'C', 'A'],
  ['The answer is (C).', 'C', 'C'],
  ['**C: Severe splenomegaly**', 'C', 'C'],
  ['Based on a volume of 900 cm³, option C fits.', 'C', 'B'],
  ['A large spleen is seen, so C', 'C', 'A'],
  ['It is not A. The answer is C, since B is too small.', 'C', 'A'],
  ['<think>A or B?</think>\nC', 'C', 'C'],
  ['<think>It must be C', null, null],
  ['Severe splenomegaly', 'C', null],
  ['Definitely severe', 'C', 'D'],
  ['{"answer": "C"}', 'C', 'C'],
  ['\\boxed{C}', 'C', 'C'],
  ['B or C', null, 'B'],
  ['Cannot tell', null, 'C'],
  ['', null, null],
])('the choice in %j is %s, and by the authors’ code %s', (reply, careful, authors) => {
  expect(both(GRADING, 'Severe splenomegaly', reply, ['C']).map(({ read }) => read)).toEqual([
    careful,
    authors,
  ]);
});

test('any letter of a key of several is right, which by the authors’ code none is', () => {
  const scores = (reply: string): number[] => both(GRADING, '', reply, ['A', 'B']).map(({ score }) => score);
  expect(['B', 'A,B', 'C', 'A, C'].map(scores)).toEqual([
    [1, 0],
    [1, 0],
    [0, 0],
    [0, 0],
  ]);
});

test.each([
  ['1250.5', 1250.5, 1250.5],
  ['1,250.5 cm³', 1250.5, 1],
  ['In cm3, about 1250', 1250, 3],
  ['1.25 L', 1250, 1.25],
  ['12,5', 12.5, 12],
  ['On the 3D scan, segment 7 is 40 mm wide and 90 mL', 90, 3],
  ['1000 + 250 = 1250', 1250, 1000],
  ['Perhaps 900. Final answer: 1.25e3', 1250, 900],
  ['120 cm³ (threshold = 314.5)', 120, 120],
  ['Mean = 45.2, SD = 12.1', 45.2, 45.2],
  ['(900 cm³ - 300 cm³) / 2 = 300, so n = 2', 300, 900],
  ['90 (1000 / 10 = 100 at most)', 90, 90],
  ['−12', -12, 12],
  ['No idea', null, null],
])('the volume in %j is %s, and by the authors’ code %s', (reply, careful, authors) => {
  const read = both(asked('organ volume measurement'), '1250', reply).map(
    (mark) => mark.read && Number(mark.read),
  );
  expect(read).toEqual([careful, authors]);
});

test('both MRAs, and a reference of zero', () => {
  const count = (answer: string, reply: string): number =>
    both(asked('lesion counting'), answer, reply)[0].score;
  expect([
    count('4', 'three'),
    count('4', '9'),
    count('0', 'There are no liver lesions.'),
    count('0', '1'),
  ]).toEqual([0.75, 0, 1, 0]);
  expect(both(asked('largest lesion diameter'), '2.5', '25 mm').map(({ score }) => score)).toEqual([1, 0]);
  expect(both(asked('organ HU measurement'), '-40', '-30')[0].score).toBe(0.75);
  expect([0, 0.049, 0.05, 0.12, 0.499, 0.5, Infinity].map(thresholdMra)).toEqual([1, 1, 0.9, 0.8, 0.1, 0, 0]);
});

test.each([
  ['Yes, there is.', 'yes', 'yes'],
  ['no.', 'no', 'no'],
  ['Nodule present: yes', 'yes', 'no'],
  ['Normal liver', null, 'no'],
  ['No fat is seen, but a mass is. Answer: yes', 'yes', 'no'],
  ['There is no lesion.', 'no', 'no'],
  ['It could be yes or no', null, 'yes'],
  ['True', 'yes', null],
])('%j says %s, and by the authors’ code %s', (reply, careful, authors) => {
  expect(both(asked('liver lesion existence'), 'Yes', reply).map(({ read }) => read)).toEqual([
    careful,
    authors,
  ]);
});

const RESECTION = asked(
  'pancreatic lesion resectability',
  'Resectable',
  'Borderline resectable',
  'Unresectable',
);
const LOCATION = asked('largest lesion location', 'Segment 7', 'Segment 2', 'Segment 4', 'Segment 5');
const FAT = asked('fatty liver', 'Not fatty', 'Mildly fatty', 'Moderately to severely fatty');

test.each([
  [GRADING, 'Mild splenomegaly', 'mild  splenomegaly.', 1, 1],
  [GRADING, 'Mild splenomegaly', 'Mild', 1, 0],
  [GRADING, 'Mild splenomegaly', 'Mild to moderate', 0, 0],
  [GRADING, 'Mild splenomegaly', 'splenomegaly', 0, 0],
  [GRADING, 'Normal (no splenomegaly)', 'No splenomegaly', 1, 0],
  [GRADING, 'Normal (no splenomegaly)', 'Not normal', 0, 0],
  [RESECTION, 'Resectable', 'Borderline resectable', 0, 0],
  [RESECTION, 'Resectable', 'It is not resectable', 0, 0],
  [RESECTION, 'Borderline resectable', 'It is borderline.', 1, 0],
  [LOCATION, 'Segment 7', 'segment VII', 1, 0],
  [LOCATION, 'Segment 7', 'Segments 7 and 8', 0, 0],
  [FAT, 'Mildly fatty', 'mild', 1, 0],
  [FAT, 'Mildly fatty', 'not fatty', 0, 0],
  [
    asked('largest lesion attenuation', 'Hypoattenuating', 'Hyperattenuating'),
    'Hypoattenuating',
    'hypodense',
    1,
    0,
  ],
])('wording %# is right only if it names that option alone', (content, answer, reply, careful, authors) => {
  expect(
    both(content, answer, reply).map(({ score }) => score),
    reply,
  ).toEqual([careful, authors]);
});

test('a wrong answer is put down to the lowest level that failed on its subject, in its scan', () => {
  const pair = (
    scan: string,
    subtype: Subtype,
    organ: string,
    answer: string,
    reply: string,
  ): ScoredPair => ({
    reference: { content: asked(subtype), answer, letters: [], scan, organs: [organ] },
    prediction: { reply },
  });
  const pairs = [
    pair('one', 'liver lesion existence', 'liver', 'Yes', 'No'),
    pair('one', 'lesion counting', 'liver', '3', '0'),
    pair('one', 'organ volume measurement', 'liver', '1500', '1400'),
    pair('one', 'organ enlargement', 'liver', 'No', 'Yes'),
    pair('one', 'organ volume measurement', 'spleen', '600', '300'),
    pair('one', 'splenomegaly grading', 'spleen', 'Moderate', 'Normal'),
    pair('two', 'splenomegaly grading', 'spleen', 'Moderate', 'Moderate'),
  ];
  const scores = scoreQuestions(pairs, { form: 'auto', parsing: 'careful' });
  expect(scores.map((score) => score?.footing)).toEqual([
    null,
    'recognition',
    null,
    'sound',
    null,
    'measurement',
    null,
  ]);
  const sums: Record<string, number> = {};
  for (const [place, { reference }] of pairs.entries())
    for (const [name, value] of Object.entries(
      tumorTallies(reference.content, scores[place], 'careful')[0].sums,
    ))
      sums[name] = (sums[name] ?? 0) + value;
  expect(chainOf(sums).map(({ n, right, brokeAt }) => [n, right, ...Object.values(brokeAt)])).toEqual([
    [1, 0, 1, 0, 0, 0],
    [2, 1, 0, 1, 0, 0],
    [2, 0, 1, 0, 1, 0],
    [2, 1, 0, 1, 0, 0],
  ]);
});
