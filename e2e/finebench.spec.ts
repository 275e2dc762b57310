import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expectAccessible } from './support/accessibility';
import { judge } from './support/curating';
import { join, openTab } from './support/people';
import { whenSaved } from './support/reads';
import { expect, test } from './support/test';

const REFERENCE = `VolumeName,Findings_EN,Impressions_EN
valid_1_a_1.nii.gz,A round 10 mm spiculated nodule is seen in the right upper lobe. Mild emphysema.,Not given.
valid_2_a_1.nii.gz,The lungs are clear.,Normal.
`;
const PREDICTIONS = `VolumeName,text
valid_1_a_1.nii.gz,"The left upper lobe holds a spiculated nodule, 1.2 cm across."
valid_2_a_1.nii.gz,There is a pericardial effusion.
`;

test('FineBench, from reports to a curated release to a scored run', async ({ installation, newPage }) => {
  await installation.start();
  const table = path.join(installation.folder, 'reports.csv');
  writeFileSync(table, REFERENCE);
  await installation.run('import', '--table', table, '--text-only', '--study', 'Fine');
  const pi = await join(await newPage(), await installation.invitation('Fine', 'pi'), 'Study Lead');
  const annotator = await join(
    await newPage(),
    await installation.invitation('Fine', 'annotator'),
    'Annotator One',
  );
  const page = pi.url().replace(/(studies\/[^/]+).*/, '$1/benchmarks/finebench');

  await test.step('the PI extracts the facts', async () => {
    await pi.goto(page);
    await pi.getByRole('button', { name: 'Extract', exact: true }).click();
    await expect(pi.getByText('read from 2 of 2 reports')).toBeVisible();
    await pi.getByRole('tab', { name: 'Facts by report' }).click();
    await expect(pi.getByTitle('lung nodule, size: 10 mm')).toHaveText('10 mm');
  });

  await test.step('an annotator edits the schema', async () => {
    const version = annotator.getByRole('status', { name: 'Schema version' });
    const dialog = annotator.getByRole('dialog');
    const press = (name: string) => annotator.getByRole('button', { name, exact: true }).click();
    await annotator.goto(page);
    await annotator.getByLabel('Find a finding').fill('lung nod');
    await press('Examples of margin: 1 report');
    await expect(annotator.getByRole('list', { name: 'Examples' }).locator('mark')).toHaveText([
      'spiculated',
      'nodule',
    ]);
    await press('Merge margin');
    await dialog.getByLabel('With').selectOption('shape (1 report)');
    await dialog.getByRole('button', { name: 'Merge' }).click();
    await expect(version).toHaveText('Version 1: Merged lung nodule: margin and shape');
    await press('Undo');
    await expect(version).toContainText('Version 2');
    await press('Remove shape');
    await expect(version).toContainText('Version 3');
    await press('Split location');
    await dialog.getByRole('button', { name: 'Split' }).click();
    await expect(version).toContainText('Version 4');
    await press('Comment size');
    await dialog.getByRole('textbox').fill('The longest axis.');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(annotator.getByRole('row', { name: /^size 1|^size Examples/ })).toContainText(
      'The longest axis.',
    );
  });

  await test.step('the PI builds the questions, and the annotator curates them', async () => {
    await pi.getByRole('button', { name: 'Build', exact: true }).click();
    await expect(pi.getByRole('link', { name: '8 questions' })).toBeVisible();
    await expectAccessible(pi, 'the schema');
    await openTab(pi, 'Protocol');
    await pi.getByRole('button', { name: /^FineBench curation/ }).click();
    await pi.getByRole('button', { name: 'Freeze…' }).click();
    await pi.getByRole('button', { name: 'Freeze and assign' }).click();
    await expect(pi.getByRole('link', { name: 'See the schedule' })).toBeVisible();

    await openTab(annotator, 'Questions');
    await annotator.getByRole('link', { name: 'Is there any lung nodule?' }).click();
    for (const words of ['any lung nodule', 'side of', 'site of', 'size of', 'margin of', 'any emphysema'])
      await judge(annotator, words, 'a');
    await judge(annotator, 'severity of', 'r');
    await annotator.keyboard.press('1');
    await whenSaved(annotator);
    await annotator.keyboard.press('Control+Enter');
    await judge(annotator, 'any abnormal finding', 'a');
    await whenSaved(annotator);
    await annotator.keyboard.press('Control+Enter');
    await annotator.waitForURL(/worklist/);
  });

  await test.step('the PI releases them, and exports the corpus', async () => {
    await openTab(pi, 'Releases');
    await pi.getByRole('button', { name: 'Freeze a release' }).click();
    await expect(pi.getByRole('link', { name: 'Export', exact: true })).toBeVisible();
    await pi.goto(page);
    await pi.getByRole('tab', { name: 'Training corpus' }).click();
    const [download] = await Promise.all([
      pi.waitForEvent('download'),
      pi.getByRole('link', { name: 'Export the corpus' }).click(),
    ]);
    expect(
      readFileSync(await download.path(), 'utf8')
        .trim()
        .split('\n'),
    ).toHaveLength(6);
  });

  await test.step('scores a model, reads its checklist, and overrules a score', async () => {
    await openTab(pi, 'Leaderboard');
    await pi.getByRole('button', { name: 'Upload predictions' }).click();
    await pi
      .getByLabel('Predictions file')
      .setInputFiles({ name: 'hasty.csv', mimeType: 'text/csv', buffer: Buffer.from(PREDICTIONS) });
    await pi.getByRole('button', { name: 'Upload and score' }).click();
    // Existence, site and margin are right, the size is half right, and the side and the emphysema are lost: 3.5 of 6.
    await expect(pi.getByRole('region', { name: 'Runs' }).getByRole('row', { name: 'hasty' })).toContainText(
      '0.583',
    );
    await pi.getByRole('link', { name: 'hasty' }).click();

    const [first, normal] = ['Case 1', 'Case 2'].map((name) => pi.getByRole('article', { name }));
    await expect(first.getByRole('region', { name: 'Reference report' }).locator('mark')).toHaveText([
      '10 mm',
      'right upper lobe',
      'emphysema',
    ]);
    await expect(first.getByRole('region', { name: 'Candidate report' }).locator('mark')).toHaveText([
      'left upper lobe',
      '1.2 cm',
    ]);
    await expect(normal.getByTitle(/^Invented/)).toHaveText('effusion');
    await expectAccessible(pi, 'the checklist');
    await first
      .getByRole('table', { name: 'The reference’s facts' })
      .getByRole('group', { name: 'size of' })
      .getByRole('button', { name: '1' })
      .click();
    await expect(first).toContainText(/0\.667[^]*Overruled from 0\.5/);
  });
});
