import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Command } from 'commander';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { writeNifti } from '@/lib/formats/scans/nifti/write-nifti';
import { maskPhantom } from '@/lib/testing/mask-phantom';
import { hasRealData, realData } from '@/lib/testing/optional';
import { wholeAbdomen } from '@/lib/testing/tumor-phantoms';
import { RELEASED_JSON, RESULT_FILE } from '@/lib/testing/tumor-release';
import { writeFiles } from '@/lib/testing/write-dicom';
import { atlasFiles } from '@/lib/testing/write-masks';
import { addQuestionsCommand, addThresholdsCommand } from './questions';
import { addScoreTumorCommand } from './score-tumorvqa';

const folder = mkdtempSync(path.join(tmpdir(), 'deltaread-tumor-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

function file(name: string, text: string): string {
  writeFileSync(path.join(folder, name), text);
  return path.join(folder, name);
}

async function run(...words: string[]): Promise<string> {
  const stdout = vi.spyOn(process.stdout, 'write').mockReturnValue(true).mockClear();
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const program = new Command().exitOverride();
  for (const add of [addQuestionsCommand, addThresholdsCommand, addScoreTumorCommand]) add(program);
  await program.parseAsync(words, { from: 'user' });
  return stdout.mock.calls.map(([text]) => text).join('');
}
const json = async (...words: string[]) => JSON.parse(await run(...words, '--json'));
const score = (reference: string, predictions: string, ...more: string[]) =>
  json(
    'tumorvqa',
    '--reference',
    file('r.json', reference),
    '--predictions',
    file('p.json', predictions),
    ...more,
  );

type Row = Record<string, string>;

test('the authors’ result file is scored again from its replies, or as they would', async () => {
  const careful = await score(RELEASED_JSON, RESULT_FILE);
  expect(careful).toMatchObject({
    accuracy: 5 / 7,
    form: 'choice',
    levels: { recognition: { accuracy: 0.5, n: 2 }, 'medical reasoning': { accuracy: 1 } },
    subtypes: { 'organ HU ratio': { accuracy: 1, n: 1 }, 'organ volume measurement': { accuracy: 0 } },
  });
  // "Answer: C" and the key A,B are lost.
  expect((await score(RELEASED_JSON, RESULT_FILE, '--parsing', 'authors')).accuracy).toBe(3 / 7);
});

test('free text is scored by each answer’s type, and what is missing is wrong or left out', async () => {
  const replies = JSON.stringify({
    bench_00001: 'Normal',
    bench_00002: 'Yes.',
    bench_00005: 'mild',
    bench_00007: '1,100 cm³',
    other: 'no',
  });
  const found = await score(RELEASED_JSON, replies, '--missing', 'left-out');
  expect(found).toMatchObject({
    form: 'free',
    n: 4,
    mra: 0.88,
    thresholdMra: 0.8,
    within10: 0,
    within20: 1,
    sensitivity: 1,
    specificity: 0,
    unknownIds: ['other'],
  });
  expect(found.accuracy).toBeCloseTo(2.88 / 4, 12);
  expect((await score(RELEASED_JSON, replies)).accuracy).toBeCloseTo(2.88 / 7, 12);
  expect(await score(RELEASED_JSON, replies, '--missing', 'left-out', '--parsing', 'authors')).toMatchObject({
    specificity: 1,
    partialAccuracy: 1,
  });
  await expect(score(RELEASED_JSON, '{"a": "A", "b": "B"}')).rejects.toThrow(/none of its ids is in/);
});

test('questions from an AbdomenAtlas folder follow a table of thresholds, have traces, and can be scored', async () => {
  const { volume, masks } = maskPhantom(wholeAbdomen());
  const atlas = path.join(folder, 'BDMAP_7');
  writeFiles(atlas, { 'ct.nii': writeNifti(volume), ...atlasFiles(masks) });
  const table = file(
    't.csv',
    (await run('thresholds')).replace('liverEnlargedCm3,1800', 'liverEnlargedCm3,70'),
  );
  const traces = path.join(folder, 'traces.jsonl');
  const made = await json(
    'questions',
    path.join(atlas, 'ct.nii'),
    path.join(atlas, 'segmentations'),
    '--thresholds',
    table,
    '--traces',
    traces,
  );
  const questions: Row[] = made.questions;
  expect(new Set(questions.map((each) => each.question_subtype)).size).toBe(42);
  const place = questions.findIndex(({ question }) => question.includes('liver enlarged'));
  expect(questions[place]).toMatchObject({
    image_id: 'BDMAP_7',
    shape: '(80, 40, 20)',
    answer: 'Yes',
    lesion: false,
  });

  const { conversations, tools } = JSON.parse(readFileSync(traces, 'utf8').split('\n')[place]);
  expect(conversations.map(({ from }: Row) => from).join()).toMatch(
    /^human,(function_call,observation,){3}gpt$/,
  );
  expect([conversations.at(-1).value, JSON.parse(tools).length]).toEqual([
    questions[place].correct_option,
    3,
  ]);
  for (const field of ['correct_option', 'answer']) {
    const perfect = JSON.stringify(questions.map((each) => ({ qid: each.qid, pred_answer: each[field] })));
    expect(await score(JSON.stringify(made), perfect)).toMatchObject({ accuracy: 1, n: questions.length });
  }
});

test.skipIf(!hasRealData())(
  'a real abdomen gets no question on the volume of a cut organ, or on an undeclared lesion',
  async () => {
    const { questions } = await json(
      'questions',
      realData('abdomen/ct.nii.gz'),
      realData('abdomen/labels.nii.gz'),
    );
    const organsOf = (subtype: string) =>
      questions.filter((each: Row) => each.question_subtype === subtype).map((each: Row) => each.organ);
    expect(organsOf('organ volume measurement')).toEqual(['pancreas', 'kidney_left', 'kidney_right']);
    expect(organsOf('organ HU measurement')).toContain('liver');
    expect([organsOf('kidney cyst existence'), organsOf('liver lesion existence')]).toEqual([['kidney'], []]);
  },
);
