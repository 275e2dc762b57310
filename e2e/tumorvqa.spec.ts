import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { startWholeDemo } from './support/demo';
import { drag, nextFrame } from './support/panes';
import { enterDemo, openTab } from './support/people';
import { submit, whenSaved } from './support/reads';
import { expect, test } from './support/test';

test('the demo’s abdomen is read from the keyboard, corrected, derived again, released and scored', async ({
  installation,
  newPage,
}) => {
  await startWholeDemo(installation, newPage);
  const pi = await enterDemo(await newPage(), installation.url, 'PI');
  const study = /.*\/studies\/[^/]+/.exec(pi.url())![0];
  await pi.goto(`${study}/benchmarks/tumorvqa`);
  await expect(pi.getByRole('heading', { name: /^15 questions/ })).toBeVisible();

  const reader = await enterDemo(await newPage(), installation.url, 'Physician');
  await reader.getByRole('link', { name: /Case 5\b/ }).click();
  const questions = reader.getByRole('tabpanel').getByRole('radiogroup');
  await expect(questions).toHaveCount(15);
  await reader.keyboard.press('f');
  for (const group of await questions.all()) {
    await reader.keyboard.press((await group.getByRole('radio', { name: 'Yes' }).count()) ? 'y' : 'b');
    await reader.keyboard.press('Enter');
  }
  await expect(reader.getByRole('radio', { checked: true })).toHaveCount(15);
  await whenSaved(reader);
  await submit(reader);
  await reader.close();

  for (const limit of ['Most on a scan', 'Most of one subtype']) await pi.getByLabel(limit).fill('');
  await pi.getByRole('button', { name: 'Derive questions' }).click();
  await expect(pi.getByRole('heading', { name: /^(\d{3}|[7-9]\d) questions/ })).toBeVisible();
  await pi.getByRole('button', { name: 'Questions and answers' }).click();
  const answerTo = (question: string) =>
    pi.getByRole('listitem', { name: question }).locator('[data-answer]');
  const COUNT = 'How many separate liver lesions';
  await expect(answerTo(COUNT)).toHaveText('4');
  await expect(answerTo('show a liver lesion that was not there at baseline')).toHaveText('Yes');
  await expect(answerTo('AJCC T category')).toHaveText('T4');

  await pi.getByRole('link', { name: 'Open its scans and masks' }).click();
  await pi
    .getByRole('list', { name: 'Lesions' })
    .last()
    .getByRole('button', { name: /liver/i })
    .first()
    .click();
  await nextFrame(pi);
  await pi.getByRole('button', { name: 'Brush', exact: true }).click();
  await pi.getByRole('button', { name: /^Structure\b/ }).click();
  await pi.getByRole('menuitemradio', { name: 'liver tumor', exact: true }).click();
  await expect(pi.getByRole('menu')).toBeHidden();
  const { x, y, width, height } = (await pi.locator('[data-overlay=followup]').boundingBox())!;
  await drag(pi, [x + 0.3 * width, y + 0.45 * height], [x + 0.3 * width + 6, y + 0.45 * height]);
  await pi.getByRole('button', { name: 'Save as a new version' }).click();
  await expect(pi.locator('[data-notice]')).toContainText('version 2');

  await pi.goto(`${study}/benchmarks/tumorvqa`);
  const stale = pi.getByRole('status', { name: 'Stale answers' });
  await stale.getByRole('button', { name: 'Show them' }).click();
  await expect(pi.getByRole('listitem', { name: COUNT })).toContainText('Stale answer');
  await expect(pi.getByRole('listitem', { name: 'volume of the spleen' })).toHaveCount(0);
  await pi.getByRole('button', { name: 'Thresholds', exact: true }).click();
  await pi.getByLabel('Splenomegaly above', { exact: true }).fill('400');
  await pi.getByRole('button', { name: 'Save thresholds' }).click();
  await expect(pi.getByText('Saved.')).toBeVisible();
  await stale.getByRole('button', { name: 'Derive them again' }).click();
  await expect(stale).toBeHidden();
  await pi.getByRole('button', { name: 'Build' }).click();
  await pi.getByRole('button', { name: 'splenomegaly detection' }).click();
  await expect(answerTo('show splenomegaly')).toHaveText('No');

  await pi.getByRole('button', { name: 'Build' }).click();
  const downloading = pi.waitForEvent('download');
  await pi.getByRole('region', { name: 'Export' }).getByRole('link', { name: 'Questions' }).click();
  const exported = await (await downloading).path();
  await pi.getByLabel('Questions file').setInputFiles(exported);
  await pi.getByRole('button', { name: 'Import questions' }).click();
  await expect(pi.getByRole('status', { name: 'Imported' })).toContainText('Added 0 questions.');

  // A model that gets everything right but what needs a measurement.
  const rows = readFileSync(exported, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const replies = rows.map(({ qid, question_type: level, correct_option: letter }, place) => ({
    qid,
    raw_output: `Answer: ${level === 'measurement' || (level !== 'recognition' && place % 3 === 0) ? (letter === 'A' ? 'B' : 'A') : letter}`,
  }));
  const predictions = path.join(installation.folder, 'A model.json');
  writeFileSync(predictions, JSON.stringify(replies));
  await openTab(pi, 'Releases');
  await pi.getByLabel('Name', { exact: true }).fill('Abdomen');
  await pi.getByRole('checkbox').check();
  await pi.getByRole('button', { name: /Freeze/ }).click();
  await expect(pi.getByRole('link', { name: /^Export/ }).first()).toBeVisible();
  await openTab(pi, 'Leaderboard');
  await pi.getByLabel('Benchmark', { exact: true }).selectOption({ label: 'DeepTumorVQA' });
  await pi.getByRole('button', { name: 'Score the readers' }).click();
  await pi.getByRole('button', { name: 'Upload predictions' }).click();
  await pi.getByLabel('Predictions file').setInputFiles(predictions);
  await pi.getByRole('button', { name: 'Upload and score' }).click();
  await expect(pi.getByRole('link', { name: /^Readers:/ }).first()).toBeVisible();
  await pi.getByRole('link', { name: 'A model' }).click();
  const chain = pi.getByRole('region', { name: 'Where the chain breaks' });
  await expect(chain).toContainText(/wrong answers go back to measurement/);
  await expect(chain.getByRole('row', { name: /^Recognition/ })).toContainText('100%');
});
