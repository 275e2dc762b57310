import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Browser, type Page } from '@playwright/test';
import { buildSync } from 'esbuild';
import { wholeBrowserOnPath } from '@/scripts/browser';
import type { Probe } from './viewer-probe.page';

declare const probe: Probe;

export const WINDOW = { width: 1600, height: 900 };
export const BROWSER_FLAGS = [
  // Plain `swiftshader` also composites the page in software WebGL, which slows OHIF threefold.
  '--use-angle=swiftshader-webgl',
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];
export const PATIENCE = { polling: 100, timeout: 180_000 };
const SCROLL_STEPS = 30;

const [{ text: PROBE }] = buildSync({
  entryPoints: [path.join(import.meta.dirname, 'viewer-probe.page.ts')],
  format: 'iife',
  write: false,
}).outputFiles;

/** A new browser, so its cache is cold, and already signed in. */
export async function inBrowser<Result>(
  origin: string,
  cookie: string,
  use: (page: Page, browser: Browser) => Promise<Result>,
): Promise<Result> {
  const browser = await chromium.launch({ executablePath: wholeBrowserOnPath(), args: BROWSER_FLAGS });
  try {
    const page = await browser.newPage({ viewport: WINDOW });
    const [name, value] = cookie.split('=');
    await page.context().addCookies([{ name, value, url: origin }]);
    await page.addInitScript(PROBE);
    // Keeps the browser's own start out of the timings.
    await sleep(1500);
    return await use(page, browser);
  } finally {
    await browser.close();
  }
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Waits until two panes show a picture at this path, and gives the time of the later. */
export async function bothShownMs(page: Page, pathname: string): Promise<number> {
  const found = await page.waitForFunction(
    (wanted) => {
      const pictures = probe.pictures.filter((picture) => picture.path === wanted);
      return pictures.find(({ pane }) => pane !== pictures[0].pane)?.atMs;
    },
    pathname,
    PATIENCE,
  );
  return (await found.jsonValue())!;
}

export async function allLoadedMs(page: Page, pathname: string): Promise<number> {
  return (await page.waitForFunction((wanted) => probe.loadedMs[wanted], pathname, PATIENCE)).jsonValue();
}

const changesSinceWheel = (page: Page) =>
  page.evaluate(() => {
    const changes = probe.pictures.filter(({ atMs }) => atMs > probe.lastWheelMs);
    const lastMs = (changes.at(-1)?.atMs ?? NaN) - probe.lastWheelMs;
    return { paneCount: new Set(changes.map(({ pane }) => pane)).size, lastMs };
  });

/** From a turn of the wheel to new pixels in `paneCount` panes. */
export async function scrollMedianMs(page: Page, pane: string, paneCount: number): Promise<number> {
  await page.locator(pane).first().hover();
  await sleep(1000);
  const steps: number[] = [];
  for (let tries = 0; steps.length < SCROLL_STEPS; tries++) {
    if (tries === 2 * SCROLL_STEPS) throw new Error(`The wheel does not move ${paneCount} panes.`);
    await page.mouse.wheel(0, tries % 30 < 15 ? 100 : -100);
    // Nothing is asked of the page while a step of ordinary length runs.
    await sleep(150);
    let changes = await changesSinceWheel(page);
    if (changes.paneCount < paneCount) changes = await sleep(1000).then(() => changesSinceWheel(page));
    // Where the scans' slices lie differently, a step can leave the linked pane on its slice.
    if (changes.paneCount >= paneCount) steps.push(changes.lastMs);
  }
  return median(steps);
}

/** From the click to both scans of that assignment. */
export async function nextCaseMs(page: Page, assignmentId: string): Promise<number> {
  await page.getByRole('link', { name: 'Next case' }).first().click();
  return (await bothShownMs(page, `/read/${assignmentId}`)) - (await page.evaluate(() => probe.lastClickMs));
}
