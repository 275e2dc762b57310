import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import type { Browser } from '@playwright/test';
import { formatTable, printResult } from '@/lib/cli/output';
import { allLoadedMs, inBrowser } from './viewer-browser';
import { openReadingRoom, STANDARD_SIZE } from './viewer-installation';

declare const longTasksMs: number[];

const { values: options } = parseArgs({
  options: { json: { type: 'boolean' }, keep: { type: 'string' }, screenshot: { type: 'string' } },
});
const STEP_MS = 200;
const PATIENCE_MS = 240_000;

/** Reads the browser's memory on Linux. Pages that its processes share count once. */
async function memoryGauge(browser: Browser): Promise<() => number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const kibOf = (id: number): number => {
    try {
      return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8'))?.[1] ?? 0);
    } catch {
      // A helper process has ended since.
      return 0;
    }
  };
  return () => processInfo.reduce((sum, { id }) => sum + kibOf(id), 0) * 1.024e-3;
}

const room = await openReadingRoom(STANDARD_SIZE, 1, options.keep);
const { url } = room.installation;
const result = await inBrowser(url, room.cookie, async (page, browser) => {
  const pathname = `/read/${room.assignmentIds[0]}`;
  const runs = [];
  for (const scrolling of [false, true]) {
    await page.goto(url + pathname);
    await allLoadedMs(page, pathname);
    await page.getByRole('tab', { name: 'DeltaMed' }).click();
    const memoryMb = await memoryGauge(browser);
    const beforeMb = memoryMb();
    await page.evaluate(() => {
      Object.assign(globalThis, { longTasksMs: [] });
      new PerformanceObserver((list) =>
        longTasksMs.push(...list.getEntries().map(({ duration }) => duration)),
      ).observe({
        type: 'longtask',
      });
    });

    const startedMs = performance.now();
    await page.getByRole('button', { name: 'Run DeltaMed' }).click();
    await page.locator('[data-viewport=followup]').first().hover();
    const ran = page.getByText(/^Ran in this browser/).innerText({ timeout: PATIENCE_MS });
    let peakMb = beforeMb;
    let step = 0;
    while (!(await Promise.race([ran, sleep(STEP_MS)]))) {
      if (scrolling) await page.mouse.wheel(0, step % 30 < 15 ? 100 : -100);
      if (step++ % 3 === 0) peakMb = Math.max(peakMb, memoryMb());
    }
    const clickToResultMs = performance.now() - startedMs;
    const longestTaskMs = await page.evaluate(() => Math.max(0, ...longTasksMs));
    const events = await page.getByRole('list', { name: 'Model events' }).getByRole('listitem').count();
    runs.push({ scrolling, clickToResultMs, beforeMb, peakMb, longestTaskMs, events, ran: await ran });
  }
  if (options.screenshot) await page.keyboard.press('e').then(() => sleep(1000));
  if (options.screenshot) await page.screenshot({ path: options.screenshot });
  return { size: STANDARD_SIZE, runs };
}).finally(() => room.installation.remove());

printResult(options, result, () =>
  formatTable(
    [
      'Scrolling',
      'Click to result, s',
      'Browser before, MB',
      'Peak, MB',
      'Longest task over 50 ms',
      'Events',
      '',
    ],
    result.runs.map((run) => [
      run.scrolling ? 'yes' : 'no',
      (run.clickToResultMs / 1000).toFixed(1),
      ...[run.beforeMb, run.peakMb, run.longestTaskMs, run.events].map(Math.round),
      run.ran,
    ]),
  ),
);
