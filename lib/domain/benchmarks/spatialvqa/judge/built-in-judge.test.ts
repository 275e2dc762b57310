import fc from 'fast-check';
import { expect, it } from 'vitest';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import { judgeBuiltIn } from './built-in-judge';

const verdictOn = (question: string, answer: string, prediction: string): boolean | null =>
  judgeBuiltIn({ question, answer, prediction }, builtInLexicon()).isCorrect;

/** A question and its reference, then predictions marked + (right), - (wrong) or ? (the judge must abstain). */
const EXAMPLES = `
On which side is the effusion? | On the right. | +Right. | +It is located in the right hemithorax. ###</s> | +right-sided | +On the right, not the left. | -The left. | -Both sides. | -Not on the right, but on the left. | -Yes | - | ?Left or right. | ?Probably the right. | ?The right side of the image.
Is the emphysema in one lung or in both? | It affects both lungs. | +Bilateral | +The left and right lungs. | -Unilateral. | -Only the right lung. | -In one lung
Is the cyst unilateral or bilateral? | Unilateral, in the left kidney. | +It is unilateral. | +Left kidney only | -Unilateral, on the right. | -Bilaterally.
Where is the nodule? | In the upper lobe of the left lung. | +LUL | +The nodule lies in the left upper lobe. | -Right upper lobe | -Left lower lobe | -In the liver. | -There is no nodule. | ?The left lung. | ?In the lingula. | ?Left upper lobe, with rib destruction.
Which lobe of the right lung holds the mass? | The middle lobe of the right lung. | +middle lobe | +RML | -The lower lobe. | -The left middle lobe. | ?The middle and lower lobes.
Where are the opacities? | In the right upper lobe and the left lower lobe. | +LLL and RUL | -In the left upper lobe and the right lower lobe. | -The right upper lobe. | ?Both lungs.
Where are the opacities? | In the lower lobes of both lungs. | +Right and left lower lobes. | +bilateral lower lobes | -Both upper lobes. | ?In both lungs.
Where is the atelectasis? | In the right upper and lower lobes. | +Right lower lobe and right upper lobe | ?Right upper lobe.
Which side has the larger effusion? | The right. | +Right greater than left. | +The left is smaller than the right. | +Bilateral, more on the right. | -The left is larger than the right. | -The right is smaller. | ?Both.
Where is the effusion? | On both sides, more on the right. | -Bilateral, more on the left. | +Bilateral, larger on the right.
Is the density in the anterior or posterior mediastinum? | In the anterior mediastinum. | +Anteriorly. | +It is in the front. | -Posterior mediastinum | ?Behind the sternum.
Is the stone in the upper or the lower part of the kidney? | In the upper pole of the left kidney. | +Superior pole | -The lower pole. | -The upper pole of the right kidney.
Are the opacities central or peripheral? | Peripheral. | +They are subpleural. | -Centrally located.
Where is the tube's tip relative to the carina? | Above the carina. | +Superior to the carina. | +Above. | -Below the carina. | ?The carina is above the tube.
Is the air anterior or posterior to the sternum? | Posterior to the sternum. | +Behind the sternum. | +posterior | -In front of the sternum.
What does the mass lie next to? | The left main bronchus. | +It abuts the left main bronchus. | -It is adjacent to the right main bronchus.
Where is the node? | Next to the left main bronchus. | +Adjacent to the left main bronchus | -Adjacent to the right main bronchus | ?In the left main bronchus.
At which level is the fracture? | At T7. | +T7 | -T8 | -L1
Which liver segment holds the lesion? | Segment 7. | +In segment VII of the liver. | -Segment VI
Which ribs are fractured? | The right 5th and 6th ribs. | +Right fifth and sixth ribs | -The left 5th and 6th ribs | -The right 9th rib
Where is the wall thickening? | At the hepatic flexure. | ?At the splenic flexure.
Where are the plaques? | In both the aorta and the coronary arteries. | +The coronary arteries and the aorta. | ?In the aorta.
Where are the clips? | In the gallbladder bed. | ?In the gallbladder. | -In the left lung.
Is there a pleural effusion? | No pleural effusion is seen. | +No. | +No, there is no evidence of pleural fluid. | +Pleural effusion is absent. | -Yes | -There is a pleural effusion. | ?No pneumothorax.
Is there an effusion on the left? | No, there is no effusion on the left. | +no | ?No, there is no effusion on the right. | -Yes, a small one.
Is the nodule in the left lung? | No, it is in the right lung. | +No | +It is in the right lung. | -No, it is in the left lung. | -Yes.
Is the nodule in the left lung? | Yes. | +Yes, in the left lung. | +The nodule is in the left lung. | -It is in the right lung. | -It isn't in the left lung. | ?Yes, in the right lung.
Are there any stones, and if so, where? | Yes, in the left kidney. | +Yes, left kidney | -Yes, in the right kidney. | -yes | -No.
Does the mass cross the midline? | No, it stays on the right. | +No, it does not cross the midline. | -Yes, it crosses the midline.
How large is the node? | 12 mm. | +12 mm | ?1.3 cm
`;

const rows = EXAMPLES.trim()
  .split('\n')
  .flatMap((line) => {
    const [question, answer, ...predictions] = line.split(' | ');
    return predictions.map((marked) => ({ question, answer, mark: marked[0], prediction: marked.slice(1) }));
  });

it('knows side, level, depth, negation and yes or no, and abstains otherwise', () => {
  const misjudged = rows.flatMap((row) => {
    const { isCorrect, reason } = judgeBuiltIn(row, builtInLexicon());
    return row.mark === (isCorrect === null ? '?' : isCorrect ? '+' : '-')
      ? []
      : [`${Object.values(row).join(' | ')} => ${reason}`];
  });
  expect(misjudged).toEqual([]);
});

const mirrored = (text: string): string =>
  text.replace(/\b(?:left|right)\b/gi, (side) => (side.toLowerCase() === 'left' ? 'right' : 'left'));

it('never marks a swapped side right', () => {
  const side = fc.constantFrom('left', 'right');
  const site = fc.constantFrom(
    'lung',
    'upper lobe',
    'lower lobe',
    'kidney',
    'atrium',
    'hilum',
    'quadrant',
    'side',
  );
  const thing = fc.constantFrom('a nodule', 'an effusion', 'a 5 mm cyst', 'a large mass', 'a whatsit');
  const frames = [
    'In the S P.',
    'Yes, in the S P.',
    'No, in the S P.',
    'There is T in the S P and U in the O P.',
    'T on the S and O U.',
    'T in the S P, sparing the O P.',
    'No T in the S P.',
    'The O P is clear; T is in the S P.',
    'Bilateral, more in the S P.',
    'S greater than O.',
    'The S P is lower than the O.',
    'Next to the S P.',
    'To the S of the aorta.',
    'It extends from the S P to the O P.',
    'In both lungs, the largest in the S P.',
    '10 mm on the S and 20 mm on the O.',
    'Anterior on the S, posterior on the O.',
  ];
  const questions = fc.constantFrom(
    ...rows.map(({ question }) => question),
    'What is seen?',
    'Left or right?',
  );
  const ending = fc.constantFrom('', ' As seen on the scan.');
  fc.assert(
    fc.property(
      questions,
      fc.constantFrom(...frames),
      side,
      site,
      fc.uniqueArray(thing, { minLength: 2 }),
      ending,
      (question, frame, s, p, [t, u], end) => {
        const parts: Record<string, string> = { S: s, O: mirrored(s), P: p, T: t, U: u };
        const answer = frame.replace(/\b[SOPTU]\b/g, (name) => parts[name]);
        expect(verdictOn(question, answer, mirrored(answer) + end), `${question} ${answer}`).not.toBe(true);
      },
    ),
    { numRuns: 1000, seed: 1 },
  );
});
