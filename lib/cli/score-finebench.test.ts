import { expect, it } from 'vitest';
import { runCommand } from '@/lib/testing/run-command';
import { addFineBenchCommand } from './finebench';
import { addScoreCommand } from './score';

const print = (command: string, files: Record<string, string>) =>
  runCommand([addScoreCommand, addFineBenchCommand], command, files);
const SCORE = 'score finebench --reference r --predictions p';
const score = async (files: Record<string, string>, more = '') =>
  JSON.parse((await print(`${SCORE}${more} --json`, files)).out);

const r = 'id,text\na,A 10 mm nodule is in the RUL.\nb,Mild emphysema.\nc,The lungs are clear.';
const p =
  'id,text\na,A 1.2 cm nodule is in the right upper lobe. Ascites.\nc,The lungs are clear.\nz,Ascites.';

it('gives the mean over the reports that have questions, and a missing one 0', async () => {
  expect(await score({ r, p })).toMatchObject({
    score: expect.closeTo(2.5 / 3 / 2),
    precision: 2.5 / 4,
    missingIds: ['b'],
    unknownIds: ['z'],
    reports: [
      {
        id: 'a',
        score: 2.5 / 3,
        answers: [{ score: 1 }, { score: 1 }, { expected: '10 mm', answer: '12 mm', score: 0.5 }],
      },
      { id: 'b', score: 0, answers: [{ answer: '[NULL]' }, { answer: '[NULL]' }] },
      { id: 'c', score: null, answers: [] },
    ],
  });
  const { out, err } = await print(`${SCORE} --cases`, { r, p });
  expect(out).toMatch(/Is there any ascites\? +\[NULL\] +yes +invented[^]*FineBench score +0\.4167/);
  expect(err).toContain('No prediction, so scored 0 (1): b');
});

it("reads CT-RATE's columns, with a report for each volume", async () => {
  const rate =
    'VolumeName,Findings_EN,Impressions_EN\nvalid_1_a_1.nii.gz,Mild emphysema.,Not given.\nvalid_1_b_1.nii.gz,Not given.,Ascites.';
  const { reports } = await score({
    r: rate,
    p: 'id,text\nvalid_1_b_1,Ascites.\nvalid_1_a_1.nii.gz,Severe emphysema.',
  });
  expect(reports).toMatchObject([
    { id: 'valid_1_a_1.nii.gz', score: 0.5 },
    { id: 'valid_1_b_1.nii.gz', score: 1 },
  ]);
});

it('asks only the given questions, such as those that it built itself', async () => {
  const { out: q } = await print('finebench r', { r });
  expect((await score({ r, p, q }, ' --questions q')).reports).toEqual((await score({ r, p })).reports);
  const own = 'id,question,answer,unit\na,How large is the nodule?,1.25,cm';
  expect(await score({ r, p, q: own }, ' --questions q')).toMatchObject({ score: 1 });
  const [first] = (await print('finebench r --corpus', { r })).out.split('\n');
  expect(JSON.parse(first).messages[2]).toEqual({ role: 'assistant', content: 'yes' });
});

it.each([
  [{ r, p: 'id,text\nx,Ascites.' }, '', /p: none of its ids, such as "x"/],
  [{ r, p: 'id,score\na,1' }, '', /p: it needs a column text/],
  [{ r: `${r}\na,Ascites.`, p }, '', /row 5: "a" has another report in .*row 2/],
  [{ r, p, q: r }, ' --questions q', /q: it needs the columns question and answer/],
  [{ r, p, s: '{"findings": []}' }, ' --schema s', /s: format:/],
])('refuses %j', async (files, more, message) => {
  await expect(score(files, more)).rejects.toThrow(message);
});
