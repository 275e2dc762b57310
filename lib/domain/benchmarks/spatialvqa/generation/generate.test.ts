import { expect, it } from 'vitest';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import { judgeBuiltIn } from '../judge/built-in-judge';
import { validateBuiltIn } from '../validate';
import { generateQuestions } from './generate';

const lexicon = builtInLexicon();
const pairsFrom = (findings: string, impression = ''): string[] =>
  generateQuestions({ findings, impression }, lexicon).map(({ question, answer }) => `${question} ${answer}`);

const FINDINGS = `A 3 cm mass in the left upper lobe abuts the mediastinal pleura and extends into the left hilum.
Bilateral pleural effusion is observed, more prominent on the right. There is a compression fracture of the T7 vertebral body.
A stone is seen in the upper pole of the left kidney. There is a soft tissue density in the anterior mediastinum.`;

it.each([
  [
    'A 3 cm mass in the left upper lobe abuts the mediastinal pleura.',
    'What does the 3 cm mass lie next to? The mediastinal pleura.',
  ],
  ['A mass in the lingula extends into the left hilum.', 'What does the mass extend into? The left hilum.'],
  [
    'Bilateral pleural effusion, more prominent on the right.',
    'On which side is the pleural effusion more marked? On the right.',
  ],
  [
    'There is a compression fracture of the T7 vertebral body.',
    'At which vertebral level is the compression fracture? At T7.',
  ],
  [
    'Fractures of the right 5th and 6th ribs.',
    'At which rib are the fractures? At the right 5th and 6th ribs.',
  ],
  [
    'A hypodense lesion in segment 7 of the liver.',
    'In which liver segment is the hypodense lesion? In segment VII.',
  ],
  ['The tube ends 3 cm above the carina.', 'Where is the tube relative to the carina? Above the carina.'],
  [
    'In the upper abdominal sections, there is a cyst in the left kidney.',
    'Where is the cyst? In the left kidney.',
  ],
  ['RLL consolidation.', 'In which lung lobe is the consolidation? In the right lower lobe.'],
  [
    'Right pleural effusion. Left pleural effusion.',
    'Is the pleural effusion on the left, on the right or on both sides? On both sides.',
  ],
])('asks about "%s"', (findings, pair) => expect(pairsFrom(findings)).toContain(pair));

it.each([
  'No nodule in the right lung.',
  'The left lower lobe nodule has resolved.',
  'Possible left apical pneumothorax.',
  'The heart is not enlarged.',
  'Follow-up of the right upper lobe nodule is recommended if it grows.',
  'There is a nodule in the right upper lobe. There is a nodule in the left lower lobe.',
  '',
])('asks nothing where the place is denied, past, unsure or ambiguous: "%s"', (findings) =>
  expect(pairsFrom(findings)).toEqual([]),
);

it('gives every finding a turn among ten, once, with its sentence and categories', () => {
  const report = { findings: FINDINGS, impression: 'Left lung mass. Left kidney stone.' };
  const questions = generateQuestions(report, lexicon);
  expect(questions).toHaveLength(10);
  expect(new Set(questions.map(({ support }) => support)).size).toBe(5);
  expect(
    questions.filter(({ support, categories }) => !FINDINGS.includes(support) || categories.length === 0),
  ).toEqual([]);
});

it('passes its own questions in validation, and fails them against the mirrored report', () => {
  const mirrored = FINDINGS.replace(/left|right/g, (side) => (side === 'left' ? 'right' : 'left'));
  const questions = generateQuestions({ findings: FINDINGS, impression: '' }, lexicon);
  const against = (findings: string) => (pair: (typeof questions)[number]) =>
    validateBuiltIn({ ...pair, report: { findings, impression: '' } }, lexicon);
  expect(questions.map(against(FINDINGS))).toEqual(
    questions.map(() => ({ isSpatial: true, isRelevant: true, reason: '' })),
  );
  const sided = questions.filter(({ answer }) => /left|right/.test(answer));
  expect(sided.length).toBeGreaterThan(3);
  expect(sided.map(against(mirrored)).map(({ isRelevant }) => isRelevant)).toEqual(sided.map(() => false));
  for (const pair of questions)
    expect(
      judgeBuiltIn({ ...pair, prediction: `${pair.answer} As seen on the scan.` }, lexicon).isCorrect,
      pair.question,
    ).toBe(true);
});

it.each([
  ['Is there a pleural effusion?', 'Yes.', false, true],
  ['How large is the mass?', '3 cm.', false, null],
  ['Where is the pneumothorax?', 'At the right apex.', true, false],
  ['Where is the stone?', 'In the lower pole of the left kidney.', true, false],
  ['Where is the stone?', 'In a calyx.', true, null],
])('validates "%s %s"', (question, answer, isSpatial, isRelevant) =>
  expect(
    validateBuiltIn({ question, answer, report: { findings: FINDINGS, impression: '' } }, lexicon),
  ).toMatchObject({ isSpatial, isRelevant }),
);
