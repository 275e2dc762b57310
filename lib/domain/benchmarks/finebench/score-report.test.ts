import { describe, expect, it } from 'vitest';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import { seededRandom } from '@/lib/domain/random';
import { corruptionsOf, OWN_PROBES, readProbes, reportOf, scoreText } from '@/lib/testing/finebench-probes';
import { hasRealData, realData } from '@/lib/testing/optional';
import fixture from '../delta/sentences.fixture.json';
import { answerQuestion } from './answer-question';
import { buildQuestions } from './build-questions';
import { BUILT_IN_SCHEMA } from './built-in-schema';
import { scoreCandidate, type Candidate } from './candidate';
import { extractFacts } from './extract-facts';
import type { FineBenchQuestion } from './question';
import { meanCredit, type Check } from './score-report';

const lost = (checks: Check[]) =>
  checks.filter(({ credit }) => credit < 1).map(({ question, answer, credit }) => [question, answer, credit]);

describe.each([OWN_PROBES, ...(hasRealData() ? [realData('text', 'finebench-probes.jsonl')] : [])])(
  'the probes of %s',
  (file) => {
    it.each(readProbes(file))(
      '$id: itself scores 1, its paraphrase at least 0.85, and each corrupted fact is lost',
      (probe) => {
        const { answers, claims } = scoreText(probe.reference, probe.reference);
        expect(answers.length).toBeGreaterThan(8);
        expect([meanCredit(answers), meanCredit(claims)]).toEqual([1, 1]);
        expect(meanCredit(scoreText(probe.reference, probe.paraphrase).answers)).toBeGreaterThanOrEqual(0.85);
        const corruptions = corruptionsOf(probe);
        expect(corruptions.length).toBeGreaterThan(2);
        expect(corruptions.filter(({ isLost }) => !isLost)).toEqual([]);
      },
    );
  },
);

it('scores any mixture of report sentences 1 against itself', () => {
  const probes = readProbes(OWN_PROBES).flatMap(({ reference, paraphrase, corrupted }) => [
    reference,
    paraphrase,
    corrupted,
  ]);
  const pool = [
    ...Object.values(fixture.sentences).flat(),
    ...probes.flatMap((text) => text.split(/(?<=\.) /)),
  ];
  const random = seededRandom(1);
  for (let round = 0; round < 60; round++) {
    const text = Array.from({ length: 20 }, () => pool[Math.floor(random() * pool.length)]).join(' ');
    expect(lost(scoreText(text, text).answers), text).toEqual([]);
  }
});

it('tells lesions apart by place and by size, so that swapped sizes are lost', () => {
  const text = (right: number, left: number, second: number): string =>
    `A ${right} mm nodule is in the RUL. A ${left} mm nodule is in the LLL. Another ${second} mm nodule is in the LLL.`;
  expect(lost(scoreText(text(20, 9, 4), text(9, 20, 7)).answers)).toEqual([
    ['What is the size of the lung nodule (right upper lobe)?', '9 mm', 0],
    ['What is the size of the largest lung nodule (left lower lobe)?', '20 mm', 0],
    ['What is the size of the second largest lung nodule (left lower lobe)?', '7 mm', 0],
  ]);
});

it('asks once about a finding that the impression repeats', () => {
  const text = 'A 12 mm nodule is in the right upper lobe.\nImpression: Spiculated right lung nodule.';
  expect(scoreText(text, text).answers.map(({ expected }) => expected)).toEqual([
    'yes',
    'right upper lobe',
    '12 mm',
    'spiculated',
  ]);
});

it("asks by rule what a language model's answers leave out, and asks a physician nothing more", () => {
  const [lexicon, report] = [builtInLexicon(), reportOf('Mild emphysema.')];
  const questions = buildQuestions(report, extractFacts(report, lexicon), BUILT_IN_SCHEMA, lexicon).map(
    (one, at) => ({ ...one, id: `${at}` }),
  );
  const answers = { 0: { value: 'no', spans: [] } };
  const creditsOf = (candidate: Candidate | null) =>
    scoreCandidate({ report, questions }, candidate, BUILT_IN_SCHEMA, lexicon).answers.map(
      ({ credit }) => credit,
    );
  expect([{ report, answers }, { report: null, answers }, null].map(creditsOf)).toEqual([
    [0, 1],
    [0],
    [0, 0],
  ]);
});

it('answers "no" for a denial and [NULL] for silence', () => {
  expect(lost(scoreText('Cardiomegaly. Ascites.', 'Heart size is normal.').answers)).toEqual([
    ['Is there any cardiomegaly?', 'no', 0],
    ['Is there any ascites?', null, 0],
  ]);
});

it('lets an invented finding cost precision, and not the score', () => {
  const { answers, claims } = scoreText('Mild emphysema.', 'Mild emphysema. Left pneumothorax.');
  expect([meanCredit(answers), meanCredit(claims)]).toEqual([1, 0.5]);
  expect(scoreText('The lungs are clear.', 'Ascites.')).toMatchObject({
    answers: [],
    claims: [{ credit: 0 }],
  });
});

it.each<[string, Partial<FineBenchQuestion>, string | null]>([
  ['In which lobe is the largest nodule?', { finding: 'nodule', answerType: 'location' }, 'left lower lobe'],
  ['How large is the right upper lobe nodule?', { answerType: 'number', unit: 'cm' }, '6 mm'],
  [
    'What is the density of the smallest nodule?',
    { attribute: 'density', choices: ['Solid', 'Ground-glass'] },
    'Ground-glass',
  ],
  ['On which side is the effusion?', { finding: 'Pleural effusion', choices: ['right', 'left'] }, 'left'],
  ['How many nodules are there?', { finding: 'lung nodule', attribute: 'count', answerType: 'number' }, '2'],
  ['Is there a pleural effusion?', { choices: ['Yes', 'No'] }, 'yes'],
  ['How deep is the effusion?', { finding: 'pleural effusion', answerType: 'number', unit: 'mm' }, null],
])('answers the imported question “%s”', (question, asked, expected) => {
  const lexicon = builtInLexicon();
  const report = reportOf(
    'A 6 mm ground-glass nodule is in the RUL. A 2 cm solid nodule is in the LLL. Small left effusion.',
  );
  const whole = {
    question,
    finding: null,
    attribute: null,
    answerType: 'choice' as const,
    choices: [],
    unit: null,
    ...asked,
  };
  expect(answerQuestion(whole, extractFacts(report, lexicon), lexicon).value).toBe(expected);
});
