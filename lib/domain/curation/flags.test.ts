import { describe, expect, test } from 'vitest';
import { flagQuestions, type CheckedQuestion, type Flag } from './flags';
import { closestSentence } from './support';

const spatial = (
  question: string,
  answer: string | null,
  support: string | null = null,
): CheckedQuestion => ({
  content: { kind: 'spatialvqa', timepoint: 'followup', question, categories: [] },
  answer,
  support,
});
const numeric = (
  question: string,
  answer: string,
  unit: string | null,
  support: string | null = null,
): CheckedQuestion => ({
  content: {
    kind: 'finebench',
    timepoint: 'followup',
    question,
    finding: null,
    attribute: null,
    answerType: 'number',
    choices: [],
    unit,
  },
  answer,
  support,
});
const flagsOf = (...questions: CheckedQuestion[]) =>
  flagQuestions(questions).map((found) => found.map(({ flag }) => flag));
const named = (questions: CheckedQuestion[]) =>
  questions.map((each) => [`${each.content.question} ${each.answer}`, each] as const);

const FAULTY: Partial<Record<Flag, CheckedQuestion[]>> = {
  sideConflict: [
    spatial('Where is the nodule?', 'Left upper lobe', 'A nodule is seen in the right upper lobe.'),
    spatial('Where is the nodule?', 'RUL', 'A nodule lies in the lingula.'),
    spatial('Is the effusion on one side?', 'It is bilateral.', 'There is a right pleural effusion.'),
    spatial('How deep is the left effusion?', '20 mm', 'The right effusion is 20 mm deep.'),
    spatial('Which lobe of the right lung has the mass?', 'The left lower lobe'),
    spatial('Where is the atelectasis?', 'In the left middle lobe'),
  ],
  missingUnit: [
    numeric('What is the diameter of the nodule?', '12', null),
    numeric('How large is the cyst?', '12x8', null),
    numeric('What is the diameter of the nodule?', '1.2', 'mm', 'The nodule measures 1.2 cm.'),
    spatial('What lies beside the aorta?', 'A node measuring about 14'),
  ],
  givesAnswer: [
    spatial('On which side is the right pleural effusion?', 'On the right.'),
    spatial('In which lung is the left lower lobe nodule?', 'The left one, near the base.'),
    spatial('What is the density of the solid nodule?', 'Solid'),
  ],
};

const SOUND = [
  spatial('Is the effusion on the left or the right?', 'On the right.', 'A right effusion is present.'),
  spatial('Is the nodule in the left lung?', 'No, it is in the right lung.', 'A nodule in the right lung.'),
  spatial('Is the nodule in the right lung?', 'Yes', 'A nodule in the right lung.'),
  spatial('Where is the effusion larger?', 'On the right', 'Bilateral effusions, larger on the right.'),
  spatial(
    'Are the changes bilateral?',
    'The right lung only; the left is spared.',
    'Opacities in the right lung.',
  ),
  spatial(
    'What does the right lung mass abut?',
    'The left atrium',
    'The right lung mass abuts the left atrium.',
  ),
  spatial('Where is the mediastinum shifted by the left effusion?', 'To the right'),
  spatial('Which liver segment has the cyst?', 'Segment 7'),
  spatial('At which level is the fracture?', 'T12'),
  spatial('Where is the nodule?', null),
  numeric('How many nodules are there?', '3', null),
  numeric('What is the diameter of the nodule?', '12mm', null),
  numeric(
    'What is the diameter of the nodule?',
    '12',
    'mm',
    'It measures 12 mm, and lies 3 cm from the pleura.',
  ),
  numeric('What is the diameter in mm?', '12', null),
  numeric('What is the attenuation of the cyst?', '-10 HU', null),
];

describe.each(Object.entries(FAULTY))('%s', (flag, questions) => {
  test.each(named(questions))('%s', (_, question) => expect(flagsOf(question)).toEqual([[flag]]));
});

test.each(named(SOUND))('no flag: %s', (_, question) => expect(flagsOf(question)).toEqual([[]]));

test('the later of two duplicates is flagged, and not a question about the other side or date', () => {
  const first = spatial('Where is the left nodule?', 'Upper lobe');
  expect(
    flagsOf(
      first,
      spatial('where is the LEFT nodule', 'Lower lobe'),
      spatial('Where is the nodule on the left located?', 'In the upper lobe.'),
      spatial('Where is the right nodule?', 'Upper lobe'),
      { ...first, content: { ...first.content, timepoint: 'baseline' } },
    ),
  ).toEqual([[], ['duplicate'], ['duplicate'], [], []]);
});

test('the closest sentence is the one about the finding, even where the answer has the wrong side', () => {
  const report = {
    findings: 'The left lung is clear. A 1.5 cm nodule lies in the right lung.',
    impression: '',
  };
  expect(closestSentence(report, 'Where is the nodule?', 'Left lung')).toBe(
    'A 1.5 cm nodule lies in the right lung.',
  );
  expect(closestSentence(report, 'Where is the hernia?', 'Left')).toBeNull();
});
