import path from 'node:path';
import type { Page } from '@playwright/test';
import { masksApi } from '@/lib/contracts/masks';
import { setupApi } from '@/lib/contracts/setup';
import { studiesApi } from '@/lib/contracts/studies';
import { KINDS_FOR_ROLE } from '@/lib/domain/study/item';
import { setupFrom } from '@/lib/domain/study/templates';
import { ball, box, maskPhantom } from '@/lib/testing/mask-phantom';
import { writeDicom, writeFiles } from '@/lib/testing/write-dicom';
import { atlasFiles } from '@/lib/testing/write-masks';
import { EXAMPLE_TABLE } from './support/pairs';
import { brightPatch, drag, nextFrame, type PagePoint } from './support/panes';
import { openTab } from './support/people';
import { answerAll, saveStatus, startReading, whenSaved } from './support/reads';
import { enrol } from './support/studies';
import { expect, test } from './support/test';

/** The lesion is the only bright thing, lies off centre along every axis, and has three unequal sides. */
const scanWith = (sideMm: number) =>
  maskPhantom({
    sizeMm: [96, 80, 60],
    spacingMm: [0.8, 1, 2],
    structures: [
      { name: 'liver', hu: -40, shapes: [ball([0, 0, 0], 56)] },
      { name: 'liver_lesion', hu: 200, shapes: [box([-8, -4, 2], [sideMm, 12, 20])] },
    ],
  });

/** The left, top, right and bottom, on the page, of what a pane draws in a lesion's yellow. */
async function lesionOutline(page: Page, pane: string): Promise<number[]> {
  await nextFrame(page);
  return page.locator(`[data-overlay=${pane}]`).evaluate((canvas: HTMLCanvasElement) => {
    const { width, height } = canvas;
    const data = width > 0 ? canvas.getContext('2d')!.getImageData(0, 0, width, height).data : [];
    const { left, top } = canvas.getBoundingClientRect();
    const [xs, ys]: number[][] = [[], []];
    for (let at = 0; at < data.length; at += 4) {
      if (data[at] < 240 || data[at + 1] < 210 || data[at + 2] > 90 || data[at + 3] < 128) continue;
      xs.push(left + ((at / 4) % width) + 0.5);
      ys.push(top + Math.floor(at / 4 / width) + 0.5);
    }
    return xs.length > 0 ? [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)] : [];
  });
}

test('a PI adds masks and sees them on the lesion; a reader corrects them only where the protocol allows', async ({
  installation,
  newPage,
}) => {
  const folders = (['baseline', 'followup'] as const).map((timepoint, place) => {
    const { volume, masks } = scanWith(place === 0 ? 12.8 : 16);
    writeFiles(path.join(installation.folder, 'masks/MRN-1', timepoint), atlasFiles(masks));
    const tags = { PatientID: 'MRN-1', StudyDate: `20240${1 + 3 * place}01` };
    return writeDicom(path.join(installation.folder, timepoint), volume, { tags });
  });
  await installation.start();
  await installation.run('import', ...folders, '--study', 'Masks', '--table', EXAMPLE_TABLE);
  const { page, api } = await enrol(await newPage(), installation, 'Masks', 'pi', 'PI One');
  const [{ id: studyId }] = (await api(studiesApi.list, {})).studies;

  await page.goto(`${installation.url}/studies/${studyId}`);
  await openTab(page, 'Masks');
  await page.getByRole('button', { name: 'Add masks', exact: true }).click();
  await page.getByLabel('Masks: folder').setInputFiles(path.join(installation.folder, 'masks'));
  await page.getByRole('button', { name: 'Add and measure' }).click();
  await expect(page.getByText('Added reference masks to 2 scans.')).toBeVisible();
  await page.getByRole('link', { name: 'Open the masks of Case 1, follow-up' }).click();
  const lesion = page.getByRole('list', { name: 'Lesions' }).getByRole('button');
  await expect(lesion).toContainText('3.8 cm³ · 200 HU');
  await expect.poll(() => lesionOutline(page, 'followup')).not.toEqual([]);

  await lesion.click();
  await page.getByRole('button', { name: 'Three planes' }).click();
  for (const pane of ['followup', 'followup-coronal', 'followup-sagittal'] as const) {
    await expect(async () => {
      const { left, top, right, bottom } = await brightPatch(page, pane, 150);
      const outline = await lesionOutline(page, pane);
      [left[0], top[1], right[0], bottom[1]].forEach((px, at) =>
        expect(Math.abs(outline[at] - px)).toBeLessThan(2),
      );
    }).toPass({ timeout: 30_000 });
  }

  const blind = await enrol(await newPage(), installation, 'Masks', 'physician', 'Reader One');
  await blind.page.goto(`${installation.url}/studies/${studyId}`);
  const offered = blind.page.waitForResponse(/\/masks\/assignment\//);
  await startReading(blind.page);
  expect(await (await offered).json()).toEqual({ sets: [], canCorrect: false });
  await expect(blind.page.getByRole('button', { name: 'Masks' })).toHaveCount(0);

  const { protocol, design } = setupFrom('deltaValidation', 1, 0);
  await api(setupApi.freeze, {
    ...{ studyId, follows: 1, note: 'Readers correct masks.' },
    setup: {
      protocol: { ...protocol, kinds: KINDS_FOR_ROLE.physician, masks: 'correct' },
      design: { ...design, sampleSize: null, readersPerCase: null },
    },
  });
  const { page: reader } = await enrol(await newPage(), installation, 'Masks', 'physician', 'Reader Two');
  await reader.goto(`${installation.url}/studies/${studyId}`);
  await startReading(reader);
  await reader.getByRole('button', { name: 'Masks', exact: true }).click();
  await reader.getByRole('menuitemradio', { name: 'Reference masks' }).click();
  await expect.poll(() => lesionOutline(reader, 'followup')).not.toEqual([]);
  const drawn = await lesionOutline(reader, 'followup');
  const { middle, right } = await brightPatch(reader, 'followup', 150);
  const beyond: PagePoint = [right[0] + 50, right[1]];

  await reader.keyboard.press('y');
  await drag(reader, middle, beyond);
  const painted = await lesionOutline(reader, 'followup');
  expect(painted[2]).toBeGreaterThan(beyond[0]);
  await reader.keyboard.press('Shift+Y');
  await reader.mouse.click(...beyond);
  await reader.mouse.move(...middle);
  expect((await lesionOutline(reader, 'followup'))[2]).toBeLessThan(beyond[0]);
  await reader.keyboard.press('Control+z');
  await reader.keyboard.press('Control+z');
  expect(await lesionOutline(reader, 'followup')).toEqual(drawn);
  await reader.keyboard.press('Control+Shift+z');

  await reader.reload();
  const tools = reader.getByRole('toolbar', { name: 'Mask tools' });
  await expect(tools).toContainText('Not saved');
  await expect.poll(() => lesionOutline(reader, 'followup')).toEqual(painted);
  await expect(saveStatus(reader)).toHaveText('Mask corrections not saved');
  await reader.getByRole('link', { name: 'Worklist' }).click();
  await reader.getByRole('button', { name: 'Sign out' }).click();
  await expect(reader.getByRole('dialog')).toContainText('Corrections of masks');
  await reader.getByRole('dialog').getByRole('link', { name: 'Open' }).click();
  await answerAll(reader, 4, 'Mask corrections not saved');
  await reader.getByRole('button', { name: /^Submit/ }).click();
  await expect(reader.getByText('Save or discard your corrections')).toBeVisible();
  await reader.route(/\/masks\/assignment\/.*reference$/, (route) => route.abort(), { times: 1 });
  await tools.getByRole('button', { name: 'Save as a new version' }).click();
  await expect(reader.locator('[data-notice]')).toContainText('are kept in this browser');
  await tools.getByRole('button', { name: 'Save as a new version' }).click();
  await expect(reader.locator('[data-notice]')).toHaveText('Saved the follow-up masks as version 2.');
  await expect(tools).not.toContainText('Not saved');
  await whenSaved(reader);

  const [{ id: caseId }] = (await api(masksApi.list, { studyId })).cases;
  const [, { versions, measurements }] = (await api(masksApi.ofCase, { studyId, caseId })).sets;
  expect(versions[0]).toMatchObject({ version: 2, author: 'Reader Two', changedLabels: ['liver_lesion'] });
  expect(measurements.lesions).toHaveLength(1);
  expect(measurements.lesions[0].axialDiameter.lengthMm).toBeGreaterThan(25);
});
