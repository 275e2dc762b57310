import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { judge } from './support/curating';
import { writePhantomPair } from './support/pairs';
import { canvasOf } from './support/panes';
import { join, openTab } from './support/people';
import { startReading, whenSaved } from './support/reads';
import { expect, test } from './support/test';

const REPORTS = `VolumeName,Findings_EN,Impressions_EN
valid_1_a_1.nii.gz,A nodule is seen in the right upper lobe.,Not given.
valid_2_a_1.nii.gz,There is a cyst in the left kidney.,Not given.
`;
const IMPORTED = `kind,text,answer,timepoint
follow-up report,There is a cyst in the left kidney.,,
spatialvqa,Which kidney has the cyst?,The left.,follow-up
`;
const file = (name: string, text: string) => ({
  name,
  mimeType: 'application/json',
  buffer: Buffer.from(text),
});

test('SpatialVQA, from reports to an audited release to a judged run', async ({ installation, newPage }) => {
  await installation.start();
  const table = path.join(installation.folder, 'reports.csv');
  writeFileSync(table, REPORTS);
  await installation.run('import', '--table', table, '--text-only', '--study', 'Spatial');
  const member = async (role: 'pi' | 'annotator' | 'physician', name: string, study = 'Spatial') =>
    join(await newPage(), await installation.invitation(study, role), name);
  const pi = await member('pi', 'Study Lead');
  const annotators = [await member('annotator', 'Annotator One'), await member('annotator', 'Annotator Two')];
  const press = (name: string | RegExp) => pi.getByRole('button', { name, exact: true }).click();

  await test.step('the PI generates and validates questions, and draws an audit', async () => {
    await pi.goto(pi.url().replace(/(studies\/[^/]+).*/, '$1/benchmarks/spatialvqa'));
    await press('Generate questions');
    await expect(pi.getByText('5 questions. 0 reports without any.')).toBeVisible();
    await press('Validate questions');
    await expect(pi.getByText('5 of 5 validated. Not spatial: 0. Not supported: 0.')).toBeVisible();
    await pi.getByRole('link', { name: 'Draw an audit' }).click();
    for (const name of [/^SpatialVQA audit/, 'Freeze…', 'Freeze and assign']) await press(name);
    await expect(pi.getByRole('link', { name: 'See the schedule' })).toBeVisible();
  });

  await test.step('two annotators audit both cases, and their agreement is reported', async () => {
    for (const page of annotators) {
      for (const [finding, questions] of [
        ['nodule', 3],
        ['cyst', 2],
      ] as const) {
        await page.goto(pi.url().replace(/protocol.*/, 'questions'));
        await page.getByRole('link', { name: `Where is the ${finding}?` }).click();
        await judge(page, `Where is the ${finding}`, 'a');
        await judge(page, `Is the ${finding} on the`, 'r');
        await page.keyboard.press('1');
        if (questions === 3) await judge(page, 'lobe', 'a');
        await whenSaved(page);
        const before = page.url();
        await page.keyboard.press('Control+Enter');
        await page.waitForURL((url) => url.href !== before);
      }
    }
    await openTab(pi, 'Results');
    await pi.getByRole('tab', { name: 'Agreement' }).click();
    const statistics = pi.getByRole('region', { name: 'Curation: verdict: statistics' });
    await expect(statistics.getByRole('row', { name: "Cohen's κ" })).toContainText(/κ1.00.*5$/);
    await openTab(pi, 'Releases');
    await press('Freeze a release');
    await expect(pi.getByRole('link', { name: 'Export', exact: true })).toBeVisible();
  });

  await test.step('a model is scored, by a jury and beside a question-only run', async () => {
    const rows = [
      ['valid_1_a_1', 'Where is the nodule?', 'In the right upper lobe.', 'RUL'],
      [
        'valid_1_a_1',
        'In which lung lobe is the nodule?',
        'In the right upper lobe.',
        'The right upper lobe.',
      ],
      ['valid_2_a_2', 'Where is the cyst?', 'In the left kidney.', 'In the right kidney.'],
    ].map(([volume, question, answer, prediction]) => ({
      image_path: `npy/${volume}.npy`,
      question,
      answer,
      prediction,
    }));
    await openTab(pi, 'Leaderboard');
    await press('Question-only run');
    await press('Answer');
    await expect(pi.getByRole('list', { name: 'Jobs' })).toContainText('3');
    await pi.keyboard.press('Escape');
    await press('Upload predictions');
    await pi
      .getByLabel('Predictions file')
      .setInputFiles(file('hasty.jsonl', rows.map((row) => JSON.stringify(row)).join('\n')));
    await press('Upload and score');
    const runs = pi.getByRole('region', { name: 'Runs' });
    await expect(runs.getByRole('row', { name: 'hasty' })).toContainText('0.667');
    await expect(runs.getByRole('row', { name: 'Question only' })).toContainText('0.000');

    await pi.getByRole('link', { name: 'hasty' }).click();
    const votes = (...cast: boolean[]) =>
      JSON.stringify(cast.map((is_correct, at) => ({ ...rows[at], case_id: null, is_correct })).reverse());
    await pi
      .getByLabel('Judges’ files')
      .setInputFiles([
        file('lenient.json', votes(true, true, true)),
        file('short.json', votes(false, false)),
      ]);
    await expect(pi.getByText('short.json: 2 votes joined. Missing, and counted as wrong: 1.')).toBeVisible();
    await press('Judge');
    await expect(pi.getByText('A jury of 3: an answer needs 2 votes')).toBeVisible();
    await expect(pi.getByLabel('Scores')).toContainText(/Jury accuracy0.667/);
    const swapped = pi.getByRole('article', { name: 'Case 2' });
    await expect(swapped).toContainText('The reference says left, and the prediction right.');
    await swapped.getByRole('button', { name: 'Wrong' }).click();
    await expect(pi.getByLabel('Scores')).toContainText('With physicians’ votes');
    await expect(pi.getByRole('img', { name: 'Chart of Answer lengths' })).toBeVisible();
  });

  await test.step('a reader gets three planes, and is told when a pin contradicts the answer', async () => {
    writeFileSync(table, IMPORTED);
    await installation.run(
      'import',
      ...writePhantomPair(installation.folder, 1),
      '--study',
      'Pins',
      '--table',
      table,
    );
    const reader = await member('physician', 'Reader One', 'Pins');
    await startReading(reader);
    await expect(canvasOf(reader, 'followup-sagittal')).toBeVisible();
    await reader.keyboard.press('k');
    // The image's left is the patient's right.
    const box = (await canvasOf(reader, 'followup').boundingBox())!;
    const scale = Math.min(box.width / 72, box.height / 65);
    await reader.mouse.click(box.x + box.width / 2 - 25 * scale, box.y + box.height / 2);
    await reader.getByRole('button', { name: 'Attach lesion 1' }).click();
    const warning = reader.getByText('Your answer says left, but lesion 1 is on the patient’s right.');
    await reader.getByLabel('Answer').fill('The left kidney');
    await expect(warning).toBeVisible();
    await reader.getByLabel('Answer').fill('The right kidney');
    await expect(warning).toBeHidden();
  });
});
