import { expect, type Page } from '@playwright/test';
import { regionsAbove } from '@/lib/domain/deltamed/regions';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { crossings } from '@/lib/testing/spheres';

/** An axial pane goes by its side alone. */
type PaneName = Timepoint | `${Timepoint}-${'coronal' | 'sagittal'}`;

export const paneOf = (page: Page, timepoint: Timepoint) =>
  page.getByRole('region', { name: timepoint === 'baseline' ? 'Baseline scan' : 'Follow-up scan' });

export const readout = (
  page: Page,
  timepoint: Timepoint,
  name: 'slice' | 'hu' | 'window' | 'loading' | 'thickness' | 'date',
) => paneOf(page, timepoint).locator(`[data-readout=${name}]`);

export const canvasOf = (page: Page, timepoint: PaneName) =>
  page.locator(`[data-viewport=${timepoint}] canvas`).first();

export interface Picture {
  width: number;
  height: number;
  /** 0 to 255, by rows from the top left. */
  greys: Uint8Array;
}

/** What Cornerstone drew. */
export async function pictureOf(page: Page, timepoint: PaneName): Promise<Picture> {
  const { width, height, greys } = await canvasOf(page, timepoint).evaluate((canvas: HTMLCanvasElement) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, width, height);
    const reds = new Uint8Array(width * height).map((_, at) => data[4 * at]);
    let greys = '';
    for (let at = 0; at < reds.length; at += 8192)
      greys += String.fromCharCode(...reds.subarray(at, at + 8192));
    return { width, height, greys: btoa(greys) };
  });
  return { width, height, greys: Buffer.from(greys, 'base64') };
}

/** Waits for pixels, since Cornerstone's events also fire for a flat grey canvas. */
export async function whenShown(page: Page) {
  for (const timepoint of ['baseline', 'followup'] as const) {
    await expect(readout(page, timepoint, 'slice')).toBeVisible();
    await expect.poll(async () => new Set((await pictureOf(page, timepoint)).greys).size).toBeGreaterThan(2);
  }
}

/** Until what the last input changed has been drawn. */
export const nextFrame = (page: Page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

export type PagePoint = [number, number];

export async function drag(
  page: Page,
  from: PagePoint,
  to: PagePoint,
  button: 'left' | 'middle' | 'right' = 'left',
) {
  await page.mouse.move(...from);
  await page.mouse.down({ button });
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up({ button });
}

/** The middle and the edges, on the page, of the largest patch of a pane that is brighter than `level`. */
export async function brightPatch(page: Page, timepoint: PaneName, level = 127.5) {
  await nextFrame(page);
  const { width, height, greys } = await pictureOf(page, timepoint);
  const box = (await canvasOf(page, timepoint).boundingBox())!;
  const [patch] = regionsAbove(greys, [width, height, 1], level).sort((a, b) => b.length - a.length);
  const mean = (value: (at: number) => number) =>
    Math.round(patch.reduce((sum, at) => sum + value(at), 0) / patch.length);
  const [x, y] = [mean((at) => at % width), mean((at) => Math.floor(at / width))];
  const onPage = (px: number, py: number): PagePoint => [
    box.x + ((px + 0.5) * box.width) / width,
    box.y + ((py + 0.5) * box.height) / height,
  ];
  const members = new Set(patch);
  const line = (length: number, at: (n: number) => number) =>
    crossings(
      Array.from({ length }, (_, n) => (members.has(at(n)) ? greys[at(n)] : Math.min(level, greys[at(n)]))),
      level,
    );
  const [left, right] = line(width, (n) => y * width + n).map((px) => onPage(px, y));
  const [top, bottom] = line(height, (n) => n * width + x).map((py) => onPage(x, py));
  return { middle: onPage(x, y), left, right, top, bottom, inPane: [x / width, y / height] };
}
