import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { allLoadedMs, bothShownMs, inBrowser, nextCaseMs, PATIENCE, scrollMedianMs } from './viewer-browser';
import type { ReadingRoom } from './viewer-installation';
import type { Link } from './viewer-link';
import { ohifPath } from './viewer-ohif';
import type { Probe } from './viewer-probe.page';

declare const probe: Probe;

const TIME_ON_CASE_MS = 30_000;

export interface Run {
  bothStudiesMs: number;
  allSlicesMs: number;
  scrollMedianMs: number;
  /** Of the scripts asked for before both scans were shown, workers' included. */
  jsWireBytes: number;
  frameWireBytes: number;
  nextCaseMs?: number;
}

const sliceCountOf = ({ first }: ReadingRoom): number =>
  TIMEPOINTS.reduce((sum, timepoint) => sum + first.scans[timepoint]!.grid.size[2], 0);

/** Call it once all slices are said to be loaded. It fails unless they all crossed the link. */
async function traffic(page: Page, room: ReadingRoom, { sent }: Link, shownMs: number) {
  const shownAtMs = (await page.evaluate(() => performance.timeOrigin)) + shownMs;
  const frames = sent.filter(
    ({ path }) =>
      path.includes('/frames/') && TIMEPOINTS.some((at) => path.startsWith(room.first.scans[at]!.framesUrl)),
  );
  const count = new Set(frames.map(({ path }) => path)).size;
  if (count !== sliceCountOf(room)) throw new Error(`Only ${count} slices were sent.`);
  const bytesOf = (replies: typeof sent) => replies.reduce((sum, { wireBytes }) => sum + wireBytes, 0);
  return {
    jsWireBytes: bytesOf(sent.filter(({ isScript, askedAtMs }) => isScript && askedAtMs <= shownAtMs)),
    frameWireBytes: bytesOf(frames),
  };
}

export function runDeltaRead(room: ReadingRoom, link: Link): Promise<Run> {
  return inBrowser(link.origin, room.cookie, async (page) => {
    const pathname = `/read/${room.assignmentIds[0]}`;
    await page.goto(link.origin + pathname, { waitUntil: 'commit' });
    const bothStudiesMs = await bothShownMs(page, pathname);
    const allSlicesMs = await allLoadedMs(page, pathname);
    const bytes = await traffic(page, room, link, bothStudiesMs);
    // The next case is being fetched and decoded meanwhile, as it is for a reader.
    const scrollMs = await scrollMedianMs(page, '[data-viewport=followup]', 2);
    await sleep(
      Math.max(0, bothStudiesMs + TIME_ON_CASE_MS - (await page.evaluate(() => performance.now()))),
    );
    const nextMs = await nextCaseMs(page, room.assignmentIds[1]);
    return { bothStudiesMs, allSlicesMs, scrollMedianMs: scrollMs, ...bytes, nextCaseMs: nextMs };
  });
}

export function runOhif(room: ReadingRoom, link: Link): Promise<Run> {
  return inBrowser(link.origin, room.cookie, async (page) => {
    await page.goto(link.origin + ohifPath(room), { waitUntil: 'commit' });
    const bothStudiesMs = await bothShownMs(page, '/viewer');
    await page.waitForFunction((count) => probe.decodedCount >= count, sliceCountOf(room), PATIENCE);
    const allSlicesMs = await page.evaluate(() => probe.lastDecodedMs);
    const bytes = await traffic(page, room, link, bothStudiesMs);
    const scrollMs = await scrollMedianMs(page, '[data-cy=viewport-pane]', 1);
    return { bothStudiesMs, allSlicesMs, scrollMedianMs: scrollMs, ...bytes };
  });
}
