import path from 'node:path';
import type { Page } from '@playwright/test';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { PLANE_AXES, PLANES } from '@/lib/domain/viewing/plane';
import { makePhantom } from '@/lib/testing/phantom';
import { sphereVolumeMm3 } from '@/lib/testing/spheres';
import { writeDicom } from '@/lib/testing/write-dicom';
import type { Installation } from './support/installation';
import {
  brightPatch,
  canvasOf,
  drag,
  nextFrame,
  paneOf,
  pictureOf,
  readout,
  whenShown,
} from './support/panes';
import { join, signIn } from './support/people';
import { openStep, startReading, whenSaved } from './support/reads';
import { GRIDS, importSpherePair, SPHERE } from './support/sphere-pair';
import { expect, test } from './support/test';

type Imported = { studyId: string; cases: { id: string }[] };

const press = async (page: Page, ...keys: string[]) => {
  for (const key of keys) await page.keyboard.press(key);
  await nextFrame(page);
};
const sliceOf = async (page: Page, timepoint: Timepoint) =>
  Number(/\d+/.exec(await readout(page, timepoint, 'slice').innerText())![0]);
const slices = async (page: Page) => [await sliceOf(page, 'baseline'), await sliceOf(page, 'followup')];
const inHand = (page: Page) => page.getByRole('toolbar', { name: 'Measuring' }).locator('[data-evidence]');
const figures = async (page: Page) =>
  (await inHand(page).innerText())
    .match(/\d+(\.\d)?/g)!
    .slice(1)
    .map(Number);
const near = (value: number, tolerance: number) => expect.closeTo(value, -Math.log10(2 * tolerance));

/** The follow-up's slice through the middle of the sphere, by the keyboard. */
async function toSphere(page: Page) {
  await paneOf(page, 'followup').hover();
  await press(page, 'Home', 'Shift+ArrowDown', 'Shift+ArrowDown', ...Array(5).fill('ArrowDown'));
  await expect(readout(page, 'followup', 'slice')).toHaveText('Slice 26 / 60');
}

async function staysLinked(page: Page) {
  await toSphere(page);
  const [before, after] = [await brightPatch(page, 'baseline'), await brightPatch(page, 'followup')];
  expect([after.inPane[0] < 0.45, after.inPane[1] < 0.47], 'the right and the front').toEqual([true, true]);
  await expect(paneOf(page, 'followup').locator('[data-edge]')).toHaveText(['R', 'L', 'A', 'P']);
  expect(before.inPane).toEqual(after.inPane.map((share) => near(share, 0.02)));
  expect((before.right[0] - before.left[0]) / (after.right[0] - after.left[0])).toEqual(near(15 / 20, 0.04));

  const start = await slices(page);
  for (const turn of [100, -100]) for (let n = 0; n < 15; n++) await page.mouse.wheel(0, turn);
  await expect.poll(() => slices(page)).toEqual(start);
  await press(page, 'l', 'ArrowDown', 'ArrowDown', 'l');
  expect(await slices(page)).toEqual([start[0], start[1] + 2]);
  await press(page, 'Alt+ArrowUp', ...Array(5).fill('ArrowDown'));
  expect(await slices(page)).toEqual([start[0] + 3, start[1] + 6]);
  await press(page, ' ');
  await toSphere(page);
  expect(await slices(page)).toEqual(start);

  const [x, y] = after.middle;
  await drag(page, [x, y], [x, y - 150], 'right');
  await drag(page, [x, y], [x + 40, y + 30], 'middle');
  const moved = await brightPatch(page, 'followup');
  expect(moved.middle).toEqual([near(x + 40, 2), near(y + 30, 2)]);
  expect(moved.right[0] - moved.left[0]).toEqual(near(2 * (after.right[0] - after.left[0]), 3));
  expect((await brightPatch(page, 'baseline')).inPane).toEqual(
    moved.inPane.map((share) => near(share, 0.04)),
  );
  await drag(page, [x, y], [x + 100, y + 20]);
  await expect(page.locator('[data-readout=window]')).toHaveText(['W 500 L 60', 'W 500 L 60']);
  await press(page, ' ', '1');
}

async function measuresInThreePlanes(page: Page) {
  await page.mouse.click(...(await brightPatch(page, 'followup')).middle);
  await expect(readout(page, 'followup', 'hu')).toHaveText(`${SPHERE.hu} HU`);
  for (const plane of PLANES) {
    const pane = plane === 'axial' ? 'followup' : (`followup-${plane}` as const);
    await expect(canvasOf(page, pane)).toBeVisible();
    const { left, right, top, bottom, inPane } = await brightPatch(page, pane);
    expect([inPane[0] < 0.5, inPane[1] < 0.5], `${plane} is not flipped`).toEqual([true, true]);
    await press(page, 'm');
    for (const [from, to, axis] of [
      [left, right, PLANE_AXES[plane].across],
      [top, bottom, PLANE_AXES[plane].down],
    ] as const) {
      await drag(page, from, to);
      const [lengthMm] = await figures(page);
      test.info().annotations.push({ type: plane, description: `${lengthMm} mm` });
      expect(Math.abs(lengthMm - SPHERE.followupMm), plane).toBeLessThanOrEqual(
        GRIDS.followup.spacingMm[axis] / 2,
      );
      await press(page, 'Delete');
    }
    await press(page, 'c');
  }
  const { middle } = await brightPatch(page, 'followup');
  await press(page, 'o');
  await drag(page, [middle[0] - 20, middle[1] - 15], [middle[0] + 20, middle[1] + 15]);
  await expect(inHand(page)).toContainText(`${SPHERE.hu} ± 0 HU`);
  await press(page, 'Delete', 'v');
  await page.mouse.click(middle[0] + 10, middle[1]);
  await expect(inHand(page)).toContainText('mm³');
  await press(page, 'u');
  await expect(inHand(page)).toContainText('doubles');
  const [before, , , after] = await figures(page);
  expect([before / sphereVolumeMm3(15), after / sphereVolumeMm3(20)]).toEqual([near(1, 0.06), near(1, 0.04)]);
  await press(page, 'Delete');
}

async function keepsEvidence(page: Page, elsewhere: Page) {
  await press(page, 'x');
  for (const timepoint of ['followup', 'baseline'] as const) {
    const { left, right, top, bottom } = await brightPatch(page, timepoint);
    await drag(page, left, right);
    await drag(page, top, bottom);
  }
  const measured = await slices(page);
  expect((await figures(page)).slice(0, 4)).toEqual([
    near(15, 1.25),
    near(15, 1.25),
    near(20, 0.5),
    near(20, 0.5),
  ]);
  await openStep(page, 'Events');
  const event = (on: Page) => on.getByRole('listitem', { name: 'Event 1' });
  await event(page).getByRole('button', { name: 'Attach lesion 1' }).click();
  await expect(event(page)).toContainText(/doubles in 1\d\d days.*Fleischner 2017 suggests\s*increased/i);
  const said = await event(page).locator('[data-evidence]').innerText();
  await press(page, 'Delete');
  await expect(event(page)).not.toContainText('Lesion 1');
  await press(page, 'Control+z', 'Control+z');
  await expect(event(page)).toContainText('it needs the long and short axis');
  await press(page, 'Control+Shift+z', 's');
  await whenSaved(page);

  await elsewhere.goto(page.url());
  await signIn(elsewhere, 'Reader One');
  await whenShown(elsewhere);
  await openStep(elsewhere, 'Events');
  await expect(event(elsewhere).locator('[data-evidence]')).toHaveText(said, { useInnerText: true });
  expect(await slices(elsewhere)).not.toEqual(measured);
  await event(elsewhere).locator('[data-evidence]').click();
  await expect.poll(() => slices(elsewhere)).toEqual(measured);
  await expect(elsewhere.locator('[data-viewport]').first()).toHaveAttribute('data-viewport', 'followup');
  await elsewhere.close();
  await press(page, 's', 'w');
}

async function derivesImages(page: Page) {
  await toSphere(page);
  const thin = await brightPatch(page, 'followup');
  await press(page, 'Shift+ArrowDown', 'i', ...Array(16).fill('t'));
  await expect(readout(page, 'followup', 'thickness')).toHaveText('MIP · 40.5 mm');
  expect((await brightPatch(page, 'followup')).left).toEqual(thin.left.map((px) => near(px, 2)));
  await page.mouse.click(...thin.middle);
  await press(page, 'i');
  expect(await sliceOf(page, 'followup')).toEqual(near(26, 1.5));

  await press(page, 'd');
  await expect(paneOf(page, 'baseline')).toContainText('Warped: not for diagnosis');
  const colours = await canvasOf(page, 'baseline').evaluate(
    (canvas: HTMLCanvasElement, [x, y]) => [
      ...canvas.getContext('2d')!.getImageData(x * canvas.width, y * canvas.height, 1, 1).data,
    ],
    thin.inPane,
  );
  expect(colours, 'both dates are dense there').toEqual([near(230, 6), near(230, 6), near(230, 6), 255]);
  await press(page, 'd', 'd');
  for (const date of ['Follow-up', 'Baseline, warped'])
    await expect(page.locator('[data-readout=flicker]')).toHaveText(date);
  await press(page, 'd', 'g');
  await expect(page.locator('[data-viewport]')).toHaveCount(6);
  await expect(page.getByRole('region', { name: 'Follow-up coronal' })).toContainText('Blue: missing slices');
  await press(page, 'g');
  await expect(page.locator('[data-viewport]')).toHaveCount(1);
  await press(page, 'g');
}

async function recovers(page: Page) {
  await paneOf(page, 'followup').hover();
  await press(page, 'End', 'ArrowUp', 'ArrowUp', 'ArrowUp');
  await expect(paneOf(page, 'followup')).toContainText('Slice 57 was missing from the source files.');

  await toSphere(page);
  const { greys } = await pictureOf(page, 'followup');
  const isRedrawn = async () => Buffer.compare((await pictureOf(page, 'followup')).greys, greys) === 0;
  await canvasOf(page, 'followup').evaluate((canvas: HTMLCanvasElement) => {
    canvas.getContext('2d')!.reset();
    canvas.dispatchEvent(new Event('contextrestored'));
  });
  await expect.poll(isRedrawn).toBe(true);

  await page.route('**/frames/*', (route) => route.abort());
  // A move just before the reload is kept too.
  await page.keyboard.press('ArrowDown');
  await page.reload();
  await expect(paneOf(page, 'followup').getByRole('alert')).toHaveText('Slice 27 could not be loaded.');
  // Held, since the viewer also tries again by itself, and then takes the button away.
  const again = await paneOf(page, 'followup').getByRole('button', { name: 'Try again' }).elementHandle();
  await page.unroute('**/frames/*');
  await again!.evaluate((button: HTMLElement) => button.click());
  await whenShown(page);
  await toSphere(page);
  await expect.poll(isRedrawn).toBe(true);
}

/** Tabs through each step and answers what it meets. */
async function answersWithoutMouse(page: Page) {
  const read = page.url();
  const focused = page.locator('[role=tabpanel] :focus');
  await press(page, '[', '[', '[', '2');
  await expect(page.getByRole('radio', { checked: true }), 'a window key rates nothing').toHaveCount(0);
  for (const step of ['Report', 'Events', 'Questions']) {
    await expect(page.getByRole('tab', { name: step })).toHaveAttribute('aria-selected', 'true');
    for (await press(page, 'f'); await focused.count(); await page.keyboard.press('Tab')) {
      const name = await focused.evaluate((element) => element.ariaLabel ?? element.textContent.trim());
      if (/^1 /.test(name)) await page.keyboard.press('4');
      if (name === 'Yes') await page.keyboard.press('n');
      if (name === 'Accept' || name === 'Not stated') await page.keyboard.press('Enter');
      if (name === 'Answer') await page.keyboard.type('Right.');
    }
    await expect(readout(page, 'followup', 'window')).toHaveText('W 1500 L -600');
    await whenSaved(page);
    await press(page, 'Escape', 'Control+Enter');
  }
  await page.waitForURL(({ href }) => href !== read);
}

async function showsThePi(page: Page, installation: Installation, { studyId, cases }: Imported) {
  // Another date of the same patient, as the follow-up of a second case.
  const later = writeDicom(path.join(installation.folder, 'later'), makePhantom(), {
    tags: { PatientID: 'SPHERE', StudyDate: '20241226' },
  });
  await installation.run('import', path.join(installation.folder, 'followup'), later, '--study', 'Spheres');
  await join(page, await installation.invitation('Spheres', 'pi'), 'Principal One');
  await page.goto(`${installation.url}/studies/${studyId}/cases/${cases[0].id}`);
  await whenShown(page);
  await expect(page.getByRole('button', { name: 'Lesions' })).toBeEnabled();
  await press(page, 'n');
  await expect(page.getByRole('toolbar', { name: 'Measuring' })).toContainText(/Reader One.*doubles/);
  await expect(page.getByRole('button', { name: 'Length' })).toHaveCount(0);
  await expect(readout(page, 'followup', 'slice')).toHaveText('Slice 26 / 60');

  await page.getByRole('button', { name: 'Series and dates' }).click();
  await page
    .getByRole('group', { name: 'Follow-up side' })
    .getByRole('menuitemradio', { name: /24 slices/ })
    .click();
  await expect(paneOf(page, 'followup')).toContainText(/\/ 24.*Other scan.*360 days later/);
  await expect(page.getByRole('list', { name: 'Cautions' })).toContainText('not registered');
  await expect(page.getByRole('button', { name: 'Compare' })).toBeDisabled();
  await press(page, 'n');
  await expect(readout(page, 'followup', 'slice')).toHaveText('Slice 26 / 60');
}

test('a physician compares and measures a sphere that has grown', async ({ installation, newPage }) => {
  await installation.start();
  const imported = await importSpherePair(installation, 'Spheres');
  const page = await newPage();
  // The viewer must not depend on a context that the browser can take away.
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (
      this: HTMLCanvasElement,
      ...given: Parameters<typeof getContext>
    ) {
      if (given[0].includes('webgl')) reportError(new Error('WebGL was asked for.'));
      return getContext.apply(this, given);
    } as typeof getContext;
  });
  await join(page, await installation.invitation('Spheres', 'physician'), 'Reader One');
  await startReading(page);
  await expect(page.locator('[data-readout=loading]')).toHaveCount(0);
  await expect(page.getByRole('button', { name: 'Compare' })).toBeEnabled();
  await expect(page.getByRole('list', { name: 'Cautions' })).toContainText('The scans differ in kernel');
  await expect(readout(page, 'followup', 'date')).toContainText('180 days later');
  await press(page, '1');

  await test.step('the panes are linked by anatomy', () => staysLinked(page));
  await test.step('the sphere measures within half a voxel in three planes', () =>
    measuresInThreePlanes(page));
  await test.step('evidence and preferences follow the reader to another browser', async () =>
    keepsEvidence(page, await newPage()));
  await test.step('slabs, comparisons and layouts', () => derivesImages(page));
  await test.step('a missing slice, a lost canvas and a failed frame', () => recovers(page));
  await test.step('the case is answered and submitted without the mouse', () => answersWithoutMouse(page));
  await page.close();
  await test.step('the PI sees the evidence, and opens another date', async () =>
    showsThePi(await newPage(), installation, imported));
});
