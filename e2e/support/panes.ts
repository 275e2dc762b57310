import { expect, type Page } from '@playwright/test';
import type { Timepoint } from '@/lib/domain/imaging/volume';

export const paneOf = (page: Page, timepoint: Timepoint) =>
  page.getByRole('region', { name: timepoint === 'baseline' ? 'Baseline scan' : 'Follow-up scan' });

export const readout = (page: Page, timepoint: Timepoint, name: 'slice' | 'hu' | 'window' | 'loading') =>
  paneOf(page, timepoint).locator(`[data-readout=${name}]`);

export const canvasOf = (page: Page, timepoint: Timepoint) =>
  page.locator(`[data-viewport=${timepoint}] canvas`).first();

export interface Picture {
  width: number;
  height: number;
  /** 0 to 255, by rows from the top left. */
  greys: Uint8Array;
}

/** What Cornerstone drew. */
export async function pictureOf(page: Page, timepoint: Timepoint): Promise<Picture> {
  const { width, height, greys } = await canvasOf(page, timepoint).evaluate((canvas: HTMLCanvasElement) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, width, height);
    let greys = '';
    for (let at = 0; at < data.length; at += 4) greys += String.fromCharCode(data[at]);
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
