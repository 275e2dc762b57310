import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import { expectAccessible } from './support/accessibility';
import { currentQuestion, judge } from './support/curating';
import { writePhantomPair } from './support/pairs';
import { whenShown } from './support/panes';
import { join, openTab, PASSWORD, signIn } from './support/people';
import { openStep, rateStep, startReading, submit, whenSaved } from './support/reads';
import { expect, test } from './support/test';

const TABLE = `kind,text,impression,type,answer,answer_type,support,timepoint
follow-up report,"A 13 mm nodule lies in the right upper lobe. There is a small right pleural effusion.",Larger nodule.,,,,,
difference report,"The nodule has grown. A left pleural effusion is new.",Progression.,,,,,
event,nodule in the right upper lobe,,INCREASED,,,,
event,left pleural effusion,,NEW,,,,
finebench,What is the diameter of the nodule?,,,13,number,,follow-up
spatialvqa,Where is the nodule?,,,In the right upper lobe,,,follow-up
spatialvqa,On which side is the effusion?,,,On the left,,There is a small right pleural effusion.,follow-up
spatialvqa,Where is the nodule located?,,,Right upper lobe,,,follow-up
spatialvqa,On which side is the right effusion?,,,Right,,,follow-up
`;

const upload = (name: string, bytes: Uint8Array | string) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(bytes),
});
const zipOf = (folder: string) =>
  upload(
    `${path.basename(folder)}.zip`,
    zipSync(
      Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name))])),
    ),
  );

async function downloaded(page: Page, link: string) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: link, exact: true }).click(),
  ]);
  return readFileSync(await download.path());
}

const event = (page: Page, name: string) => page.getByRole('listitem', { name, exact: true });

test('from an empty installation to an exported release, with no command line', async ({
  installation,
  newPage,
}) => {
  await installation.start();
  const pi = await join(await newPage(), installation.administratorLink, 'Study Lead');
  const links: string[] = [];

  await test.step('the PI imports a case and invites people', async () => {
    await pi.getByLabel('Study name').fill('Release journey');
    await pi.getByRole('button', { name: 'Create study' }).click();
    const [baseline, followup] = writePhantomPair(installation.folder, 1).map(zipOf);
    await pi.getByLabel('Baseline: files').setInputFiles(baseline);
    await pi.getByLabel('Follow-up: files').setInputFiles(followup);
    await pi.getByLabel('Reports, events and questions: files').setInputFiles(upload('text.csv', TABLE));
    await pi.getByRole('button', { name: 'Import pair' }).click();
    await expect(pi.getByText('Imported as Case 1, with 7 items.')).toBeVisible();

    await openTab(pi, 'People');
    for (const role of ['Physician', 'Physician', 'Annotator', 'Adjudicator']) {
      await pi.getByRole('button', { name: `${role} link` }).click();
      await expect(pi.getByRole('list', { name: 'Not yet used' }).getByRole('listitem')).toHaveCount(
        links.length + 1,
      );
      await expect(pi.getByLabel('Invitation link')).not.toHaveValue(links.at(-1) ?? '');
      links.push(await pi.getByLabel('Invitation link').inputValue());
    }
  });
  const one = await join(await newPage(), links[0], 'Reader One');
  const two = await join(await newPage(), links[1], 'Reader Two');

  await test.step('the PI freezes a protocol', async () => {
    await openTab(pi, 'Protocol');
    await pi.getByRole('button', { name: /^CT-ΔBench validation/ }).click();
    await pi.getByRole('button', { name: 'Freeze…' }).click();
    await pi.getByRole('button', { name: 'Freeze and assign' }).click();
    await expect(pi.getByRole('link', { name: 'See the schedule' })).toBeVisible();
  });

  await test.step('two physicians read, and differ on the events', async () => {
    for (const page of [one, two]) {
      await page.reload();
      await startReading(page);
      await rateStep(page, page === one ? 5 : 4);
      await page
        .getByRole('radiogroup', { name: 'Clinically acceptable' })
        .getByRole('radio', { name: 'Yes' })
        .click();
      if (page === one) {
        await page.getByRole('button', { name: 'Edit the report' }).click();
        await page.getByLabel('Edited impression').fill('Marked progression.');
      }
      await openStep(page, 'Events');
      await rateStep(page, 4);
      if (page === one) {
        await event(page, 'Event 1').getByRole('button', { name: 'Reject' }).click();
        await event(page, 'Event 2').getByRole('button', { name: 'Correct' }).click();
        await event(page, 'Event 2').getByLabel('Wording').fill('right pleural effusion');
      } else {
        for (const name of ['Event 1', 'Event 2'])
          await event(page, name).getByRole('button', { name: 'Accept' }).click();
        await page.getByRole('button', { name: 'Add a missed event' }).click();
        await event(page, 'Added event 1').getByRole('radio', { name: 'Resolved' }).click();
        await event(page, 'Added event 1').getByLabel('Wording').fill('basal atelectasis');
      }
      await submit(page);
    }
  });

  await test.step('an annotator curates in bulk and by key, through a dropped network', async () => {
    const page = await join(await newPage(), links[2], 'Annotator One');
    await openTab(page, 'Questions');
    await page.getByLabel('Flag').selectOption('Duplicate');
    await expect(page.getByText('For 1 open question:')).toBeVisible();
    await page.getByRole('button', { name: 'Reject', exact: true }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Reject' }).click();
    await expect(page.getByRole('row', { name: 'Where is the nodule located?' })).toContainText('Rejected');
    await page.getByLabel('Flag').selectOption('All');
    await page.getByLabel('Search').fill('diameter');
    await expect(page.getByRole('button', { name: 'All 1' })).toBeVisible();
    await page.getByRole('link', { name: 'What is the diameter of the nodule?' }).click();
    await whenShown(page);

    await expect(currentQuestion(page)).toContainText('Missing unit');
    await page.context().setOffline(true);
    await judge(page, 'diameter', 'e');
    await page.keyboard.press('Tab');
    await page.keyboard.type(' mm');
    await page.keyboard.press('Enter');
    await expect(page.getByText('edits held on this computer')).toBeVisible();
    await page.context().setOffline(false);
    await page.reload();
    await expect(currentQuestion(page).getByLabel('Edited answer')).toHaveValue('13 mm');
    await judge(page, 'diameter', ']');
    await expect(currentQuestion(page)).toContainText('A 13 mm nodule lies in the right upper lobe.');
    await judge(page, 'Where is the nodule?', 'a');
    await expect(currentQuestion(page)).toContainText('Side conflict');
    await judge(page, 'On which side is the effusion?', 'a');
    await judge(page, 'the right effusion?', 'u');
    await judge(page, 'On which side is the effusion?', 'f');
    await judge(page, 'the right effusion?', 'r');
    await expect(currentQuestion(page).getByLabel('Reason')).toHaveValue('Gives its answer away');
    await page.keyboard.press('5');
    await whenSaved(page);
    await page.keyboard.press('Control+Enter');
    await page.waitForURL(/worklist/);
  });

  await test.step('an adjudicator merges the reads, and settles the escalated question', async () => {
    const page = await join(await newPage(), links[3], 'Adjudicator One');
    await page.getByRole('link', { name: 'Start adjudicating' }).click();
    await whenShown(page);
    await expect(page.getByRole('main')).not.toContainText(/Reader (One|Two)/);
    const part = (name: string) => page.getByRole('rowgroup', { name });
    await expect(page.getByRole('region', { name: /’s edit$/ }).locator('ins')).toHaveText(
      'Marked progression',
    );
    await part('Wording')
      .getByRole('button', { name: /As written/ })
      .click();
    await page.getByRole('button', { name: 'Save decision' }).click();
    await part('INCREASED: nodule')
      .getByRole('button', { name: /Accepted/ })
      .click();
    await part('NEW: left pleural effusion')
      .getByRole('button', { name: /Corrected/ })
      .click();
    await page.reload();
    await expect(page.getByRole('status', { name: 'Decision' })).toHaveText('1 part to decide');
    await expectAccessible(page, 'a dispute');
    await part('RESOLVED: basal atelectasis')
      .getByRole('button', { name: /: Added/ })
      .click();
    await page.getByRole('button', { name: 'Save decision' }).click();

    await expect(page.getByRole('heading', { name: 'On which side is the effusion?' })).toBeVisible();
    await page.getByRole('button', { name: 'Edit', exact: true }).click();
    await page.getByLabel('Edited answer').fill('On the right');
    await page.keyboard.press('Control+Enter');
    await expect(page.getByRole('status', { name: 'Decision' })).toHaveText(/^Saved/);
    await page.getByRole('link', { name: 'Back to the queue' }).click();
    await expect(page.getByText('Nothing to decide.')).toBeVisible();
  });

  await test.step('the PI freezes and exports a release', async () => {
    await openTab(pi, 'Releases');
    await pi.getByRole('button', { name: 'Freeze a release' }).click();
    const zip = unzipSync(await downloaded(pi, 'Export'));
    const json = (name: string) => JSON.parse(strFromU8(zip[name]));
    expect(json('ct-deltabench/reports.jsonl')).toMatchObject({
      patient_id: 'P0001',
      Impressions_EN: 'Progression.',
    });
    expect(json('ct-deltabench/events.jsonl').events).toEqual([
      { type: 'INCREASED', text: 'nodule in the right upper lobe' },
      { type: 'NEW', text: 'right pleural effusion' },
      { type: 'RESOLVED', text: 'basal atelectasis' },
    ]);
    expect(json('ct-finebench/questions.jsonl')).toMatchObject({
      VolumeName: 'P0001_b_1.nii.gz',
      answer: '13 mm',
    });
    expect(json('ct-spatialvqa/spatial_qa_filtered_full.json')['P0001_b_1.nii.gz'].qa_pairs).toEqual([
      { question: 'Where is the nodule?', answer: 'In the right upper lobe' },
      { question: 'On which side is the effusion?', answer: 'On the right' },
    ]);
    expect(json('manifest.json').counts.spatialvqa).toEqual({ reviewed: 2, rejected: 2 });
  });

  await test.step('the PI looks after people, and searches the audit trail', async () => {
    await openTab(pi, 'People');
    await pi.getByRole('button', { name: 'Manage Reader One' }).click();
    await pi.getByLabel('Specialty').fill('Thoracic radiology');
    await pi.getByLabel('Years reading CT').fill('12');
    await pi.getByRole('button', { name: 'Save' }).click();
    await expect(pi.getByRole('row', { name: 'Reader One' })).toContainText(
      /Thoracic radiology · 12 years.*1 of 1/,
    );
    await pi.getByRole('button', { name: 'Manage Reader Two' }).click();
    await pi.getByRole('button', { name: 'Deactivate' }).click();
    await expect(pi.getByRole('row', { name: 'Reader Two' })).toContainText('Deactivated');
    await two.reload();
    await expect(two.getByText('There is no such study.')).toBeVisible();

    await openTab(pi, 'Audit');
    await pi.getByLabel('Search').fill('adjudicated case 1');
    await expect(pi.getByRole('row')).toHaveCount(4);
    expect(String(await downloaded(pi, 'Export CSV')).match(/Adjudicator One,item\.decide/g)).toHaveLength(3);

    await pi.getByRole('link', { name: 'Accounts' }).click();
    await pi.getByRole('row', { name: 'Reader One' }).getByRole('button', { name: 'Reset password' }).click();
    await two.goto(await pi.getByLabel('Reset link').inputValue());
    await two.getByLabel('New password').fill(`new ${PASSWORD}`);
    await two.getByRole('button', { name: 'Save and sign in' }).click();
    await expect(two.getByRole('link', { name: 'Reader One' })).toBeVisible();
    await one.reload();
    await signIn(one, 'Reader One');
    await expect(one.getByText('do not match an account')).toBeVisible();
  });
});
