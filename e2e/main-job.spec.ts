import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { shellAround, voxelAt } from '@/lib/domain/deltamed/regions';
import { PADDING_HU } from '@/lib/domain/imaging/stack-slices';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { saveNifti } from '@/lib/formats/scans/nifti/save-nifti';
import { readScan } from '@/lib/formats/scans/read-scan';
import { hasRealData, realData } from '@/lib/testing/optional';
import { centralLesion, plantLesions, type Lesion } from '@/lib/testing/plant-lesion';
import { EXAMPLE_TABLE } from './support/pairs';
import { canvasOf, paneOf, pictureOf, readout, whenShown, type Picture } from './support/panes';
import { join, openTab, signIn } from './support/people';
import { answerAll, openStep, rateStep, startReading, submit, whenSaved } from './support/reads';
import { expect, test } from './support/test';

const STUDY = 'Real pairs';

// Slice numbers and HU are as SimpleITK reads the baselines, turned to LPS.
const LIVER = { columns: 512, rows: 512, slice: 45, voxel: { column: 110, row: 190, hu: 41 } };
const LIVER_PATCHES_HU = { rightLobe: 53.3, fatOpposite: -43.5 };
const LUNG = { columns: 115, rows: 157, slice: 65, voxel: { column: 11, row: 61, hu: 314 } };

const softTissueGrey = (hu: number) => (255 * (hu + 160)) / 400;

/** The box of all that is not black. In the lung window even air is grey, so this is the image's outline. */
function outline({ width, greys }: Picture) {
  const [xs, ys] = [new Set<number>(), new Set<number>()];
  greys.forEach((grey, at) => grey > 0 && xs.add(at % width) && ys.add(Math.floor(at / width)));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) + 1 - left, height: Math.max(...ys) + 1 - top };
}

function greysIn({ width, greys }: Picture, left: number, top: number, across: number, down: number) {
  const rows = Array.from(
    { length: Math.round(down) },
    (_, y) => (Math.round(top) + y) * width + Math.round(left),
  );
  return rows.flatMap((from) => [...greys.subarray(from, from + Math.round(across))]);
}

const sliceOf = async (page: Page, timepoint: Timepoint) =>
  Number(/\d+/.exec(await readout(page, timepoint, 'slice').innerText())![0]);

async function scrollBaselineTo(page: Page, slice: number) {
  await canvasOf(page, 'baseline').hover({ force: true });
  const steps = slice - (await sliceOf(page, 'baseline'));
  for (let step = 0; step < Math.abs(steps); step++)
    await page.keyboard.press(steps > 0 ? 'ArrowDown' : 'ArrowUp');
  await expect.poll(() => sliceOf(page, 'baseline')).toBe(slice);
}

async function chooseWindow(page: Page, key: string, shown: string) {
  await page.keyboard.press(key);
  await expect(readout(page, 'baseline', 'window')).toHaveText(shown);
  await page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
  );
}

/** Points at a known voxel of the baseline, and gives the image's outline. */
async function checkVoxel(page: Page, { columns, rows, slice, voxel }: typeof LUNG) {
  await scrollBaselineTo(page, slice);
  // Zoomed out, so that no edge of the image is cut off.
  await page.keyboard.press('-');
  await chooseWindow(page, '2', 'W 1500 L -600');
  const image = outline(await pictureOf(page, 'baseline'));
  expect(image.width / image.height).toBeCloseTo(columns / rows, 1);
  const position = {
    x: image.left + ((voxel.column + 0.5) * image.width) / columns,
    y: image.top + ((voxel.row + 0.5) * image.height) / rows,
  };
  await canvasOf(page, 'baseline').hover({ position, force: true });
  await expect(readout(page, 'baseline', 'hu')).toHaveText(`${voxel.hu} HU`);
  return image;
}

async function checkLiver(page: Page) {
  const image = await checkVoxel(page, LIVER);
  const scale = image.width / LIVER.columns;
  await chooseWindow(page, '1', 'W 400 L 40');

  const baseline = await pictureOf(page, 'baseline');
  const meanGrey = (column: number) => {
    const greys = greysIn(
      baseline,
      image.left + column * scale,
      image.top + 180 * scale,
      20 * scale,
      20 * scale,
    );
    return greys.reduce((sum, grey) => sum + grey) / greys.length;
  };
  expect(Math.abs(meanGrey(100) - softTissueGrey(LIVER_PATCHES_HU.rightLobe))).toBeLessThan(5);
  expect(Math.abs(meanGrey(392) - softTissueGrey(LIVER_PATCHES_HU.fatOpposite))).toBeLessThan(8);

  for (const timepoint of ['baseline', 'followup'] as const) {
    const picture = await pictureOf(page, timepoint);
    const half = Math.floor(picture.width / 2);
    const liverGreyFrom = (left: number) =>
      greysIn(picture, left, 0, half, picture.height).filter(
        (grey) => grey > softTissueGrey(30) && grey < softTissueGrey(100),
      ).length;
    expect(liverGreyFrom(0), `the ${timepoint}'s liver is on the screen's left`).toBeGreaterThan(
      1.4 * liverGreyFrom(half),
    );
    await expect(paneOf(page, timepoint).locator('[data-edge=left]')).toHaveText('R');
    await expect(paneOf(page, timepoint).locator('[data-edge=top]')).toHaveText('A');
  }
}

async function correctEvents(page: Page) {
  await openStep(page, 'Events');
  const first = page.getByRole('listitem', { name: 'Event 1', exact: true });
  await first.getByRole('button', { name: 'Correct' }).click();
  await first.getByRole('radio', { name: 'Stable' }).click();
  await first.getByLabel('Wording').fill('nodule <b>unchanged</b>');
  await page
    .getByRole('listitem', { name: 'Event 2', exact: true })
    .getByRole('button', { name: 'Reject' })
    .click();
  await page.getByRole('button', { name: 'Add a missed event' }).click();
  const added = page.getByRole('listitem', { name: 'Added event 1' });
  await added.getByRole('radio', { name: 'Resolved' }).click();
  await added.getByLabel('Wording').fill('left basal atelectasis');
  await whenSaved(page);
}

test.skip(!hasRealData());

test('two physicians read real pairs, the server restarts, and the PI sees both reads', async ({
  installation,
  newPage,
}) => {
  await installation.start();
  const pi = await join(await newPage(), installation.administratorLink, 'Study Lead');
  await pi.getByLabel('Study name').fill(STUDY);
  await pi.getByRole('button', { name: 'Create study' }).click();

  await test.step('DICOM through the page, and NIfTI through the command line', async () => {
    await pi.getByLabel('Baseline: files').setInputFiles(realData('liver-pair/baseline.zip'));
    await pi.getByLabel('Follow-up: files').setInputFiles(realData('liver-pair/followup.zip'));
    await pi.getByLabel('Reports, events and questions: files').setInputFiles(EXAMPLE_TABLE);
    await pi.getByRole('button', { name: 'Import pair' }).click();
    await expect(pi.getByText('Imported as Case 1, with 6 items.')).toBeVisible({ timeout: 300_000 });
    const lungs = ['baseline', 'followup'].map((name) => realData(`lung-pair/${name}.nii.gz`));
    await installation.run('import', ...lungs, '--study', STUDY, '--table', EXAMPLE_TABLE);
    await expect(pi.getByText('Registering the pair')).toHaveCount(0, { timeout: 300_000 });
  });

  await test.step('the first physician checks the pixels', async () => {
    const page = await join(await newPage(), await installation.invitation(STUDY, 'physician'), 'Reader One');
    // Large enough for each voxel to have a pixel of its own.
    await page.setViewportSize({ width: 2560, height: 1440 });
    await startReading(page);
    await expect(paneOf(page, 'followup')).toContainText('97 days later');
    await checkLiver(page);
    await answerAll(page, 5);
    await submit(page);
    await whenShown(page);
    await expect(paneOf(page, 'followup')).toContainText('interval unknown');
    await checkVoxel(page, LUNG);
    await answerAll(page, 4);
    await submit(page);
    await page.close();
  });

  await test.step('the second corrects events, and reloads in the middle', async () => {
    const page = await join(await newPage(), await installation.invitation(STUDY, 'physician'), 'Reader Two');
    await startReading(page);
    await scrollBaselineTo(page, 55);
    await rateStep(page, 2);
    await whenSaved(page);
    await page.reload();
    await expect(readout(page, 'baseline', 'slice')).toHaveText('Slice 55 / 89');
    await expect(page.getByRole('radio', { name: /^2 / }).first()).toBeChecked();
    await answerAll(page, 2);
    await correctEvents(page);
    await openStep(page, 'Questions');
    await submit(page);
    await whenShown(page);
    await answerAll(page, 4);
    await submit(page);
    await page.close();
  });

  await pi.close();
  await installation.stop();
  await installation.start();

  const page = await newPage();
  await page.goto(installation.url);
  await signIn(page, 'Study Lead');
  await page.getByRole('link', { name: STUDY }).click();
  await openTab(page, 'Results');
  for (const reader of ['Reader One', 'Reader Two'])
    await expect(page.getByRole('row', { name: reader }).first()).toContainText('2 of 2');

  await openTab(page, 'Cases');
  await page.getByRole('link', { name: 'Case 1' }).click();
  await expect(
    page
      .getByRole('row', { name: /acceptab/i })
      .first()
      .getByRole('cell'),
  ).toHaveText([/^5/, /^2/]);
  const corrected = page.getByRole('row', { name: 'nodule <b>unchanged</b>' });
  await expect(corrected).toContainText('solid nodule in the right upper lobe');
  await expect(page.getByText('left basal atelectasis')).toBeVisible();

  const file = path.join(installation.folder, 'responses.csv');
  await installation.run('export', file, '--study', STUDY);
  expect(readFileSync(file, 'utf8').match(/On the right\./g)!.length).toBeGreaterThanOrEqual(4);
});

test('DeltaMed finds a lesion planted in a real follow-up, and takes both panes to it', async ({
  installation,
  newPage,
}) => {
  const { volume, facts } = await readScan(realData('lung-pair/followup.nii.gz'));
  const lesion = centralLesion(volume);
  const planted = path.join(installation.folder, 'planted.nii.gz');
  // A second one lies well away from the first, and touches voxels that were not scanned.
  const cutOff = centralLesion(plantLesions(volume, [{ ...lesion, diameterMm: 60 }]));
  const { grid, hu } = plantLesions(volume, [lesion, cutOff]);
  for (const point of shellAround(cutOff.centreMm, 7)) hu[voxelAt(grid, point)!] = PADDING_HU;
  await saveNifti(planted, { volume: { grid, hu }, facts });
  await installation.start();
  await installation.run(
    'import',
    realData('lung-pair/baseline.nii.gz'),
    planted,
    '--study',
    STUDY,
    '--table',
    EXAMPLE_TABLE,
  );

  const page = await join(await newPage(), await installation.invitation(STUDY, 'physician'), 'Reader One');
  await startReading(page);
  await page.keyboard.press('Home');
  await openStep(page, 'DeltaMed');
  await page.getByRole('button', { name: 'Run DeltaMed' }).click();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('button', { name: 'Run DeltaMed' }).click();
  await expect(page.getByText(/Ran in this browser on WebAssembly/)).toBeVisible({ timeout: 300_000 });

  const found = page.getByRole('list', { name: 'Model events' }).getByRole('button').first();
  await expect(found).toContainText(/New.*absent → 1[0-4] mm.*right/);
  await found.click();
  const { size, originMm, spacingMm } = volume.grid;
  const sliceThrough = ({ centreMm }: Lesion) => size[2] - (centreMm[2] - originMm[2]) / spacingMm[2];
  const plantedSlice = sliceThrough(lesion);
  await expect
    .poll(async () => Math.abs((await sliceOf(page, 'followup')) - plantedSlice))
    .toBeLessThanOrEqual(1);
  await expect
    .poll(async () => Math.abs((await sliceOf(page, 'baseline')) - plantedSlice))
    .toBeLessThanOrEqual(10);
  await expect(page.getByRole('region', { name: 'Draft report' })).toContainText(
    /a new 1[0-4] mm lung nodule in the right/,
  );

  await expect(
    page.getByRole('list', { name: 'Model events' }).getByText('New', { exact: true }),
  ).toHaveCount(1);
  await paneOf(page, 'followup').hover();
  await page.keyboard.press('Home');
  await expect.poll(() => sliceOf(page, 'followup')).toBe(1);
  await page
    .getByRole('list', { name: 'Not assessable' })
    .getByRole('button', { name: 'Show' })
    .first()
    .click();
  await expect
    .poll(async () => Math.abs((await sliceOf(page, 'followup')) - sliceThrough(cutOff)))
    .toBeLessThanOrEqual(1);
});
