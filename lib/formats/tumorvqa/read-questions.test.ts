import { expect, test } from 'vitest';
import { RELEASED_CSV, RELEASED_JSON } from '@/lib/testing/tumor-release';
import { readPredictionFile } from './read-predictions';
import { readQuestionFile, splitOptions } from './read-questions';
import { readThresholds } from './threshold-table';
import { questionRecord } from './write-questions';

const read = (text: string, name = 'file') => readQuestionFile(Buffer.from(text), name);

test.each([
  ['Which? A: 1.5 B: -2 C: Grade D: severe', 'Which?', ['1.5', '-2', 'Grade', 'severe']],
  ['Is vitamin A: low? A: Yes B: No', 'Is vitamin A: low?', ['Yes', 'No']],
  ['Pick one.\nA. PDAC\nB. PNET', 'Pick one.', ['PDAC', 'PNET']],
  ['Which?A:T1 B:T2', 'Which?', ['T1', 'T2']],
  ['Is it PDAC? A: PDAC: ductal', 'Is it PDAC?', ['PDAC: ductal']],
  ['Is there a lesion?', 'Is there a lesion?', []],
])('the options of %j', (text, stem, options) => expect(splitOptions(text)).toEqual({ stem, options }));

test('the released JSON is read with its NaN, and what is written of it reads back the same', async () => {
  const { questions, skipped } = await read(RELEASED_JSON);
  expect([questions.length, skipped]).toEqual([7, []]);
  expect(questions[3]).toMatchObject({
    imageId: 'BDMAP_00000002',
    content: { options: ['0.8', '0.8', '1.1', '0.5'], level: 'measurement', answerType: 'numeric' },
    answer: '0.8',
    detail: { key: { letters: ['A', 'B'] }, organs: ['pancreas', 'spleen'], lesion: null },
  });
  expect(questions[3].detail.scan).toEqual({ spacing: '[0.83 0.83 5.0]', shape: '(512, 512, 116)' });
  const lines = questions.map((question) => JSON.stringify(questionRecord(question))).join('\n');
  expect((await read(lines)).questions).toEqual(questions);
});

test('the CSV’s own names are read, and a row that cannot be used costs no other', async () => {
  const { questions, skipped } = await read(RELEASED_CSV);
  expect(questions).toMatchObject([
    {
      split: 'train',
      content: {
        subtype: 'lesion counting',
        choiceStem: 'Count the liver lesions.',
        options: ['1', '3', '0', '4'],
      },
      detail: { qid: '17', scan: { sex: 'F' } },
    },
  ]);
  expect(skipped).toEqual([{ row: 3, reason: expect.stringContaining('“guessing” is no known subtype') }]);
  await expect(read('question,answer\nWhere?,Here', 'other.csv')).rejects.toThrow(
    /other.csv: no column holds the questions’ subtypes/,
  );
});

test('a file’s reference answers are never taken for the model’s', async () => {
  const replies = async (text: string) =>
    (await readPredictionFile(Buffer.from(text), 'p')).rows.map(({ prediction }) => prediction?.reply);
  expect(await replies('qid,answer,pred_answer\n1,Yes,\n2,Yes,None')).toEqual([undefined, 'None']);
  expect(await replies('qid,answer\n1,Yes')).toEqual(['Yes']);
  expect(await replies('{"bench_1": "A", "bench_2": 0}')).toEqual(['A', '0']);
  await expect(replies(RELEASED_JSON)).rejects.toThrow(/no column holds the model’s answers/);
});

test('a table of thresholds is checked', async () => {
  const edits = (rows: string) => readThresholds(Buffer.from(`key,value,source\n${rows}`), 't.csv');
  expect(await edits('liverEnlargedCm3,3000,RadGPT\nt2Cm,2,')).toEqual({
    liverEnlargedCm3: { value: 3000, source: 'RadGPT' },
  });
  await expect(edits('liver,3000,')).rejects.toThrow(/row 2: there is no threshold "liver"/);
  await expect(edits('t2Cm,5,')).rejects.toThrow(/must be higher/);
});
