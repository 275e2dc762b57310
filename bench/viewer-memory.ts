import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import type { Browser } from '@playwright/test';
import { formatTable, printProgress, printResult } from '@/lib/cli/output';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { allLoadedMs, bothShownMs, inBrowser, nextCaseMs, scrollMedianMs } from './viewer-browser';
import { openReadingRoom } from './viewer-installation';

const { values: options } = parseArgs({
  options: {
    json: { type: 'boolean' },
    cases: { type: 'string', default: '50' },
    size: { type: 'string', default: '512x512x300' },
    keep: { type: 'string' },
    screenshot: { type: 'string' },
  },
});
const caseCount = Number(options.cases);
const size = options.size.split('x').map(Number) as Vec3;
if (!(caseCount >= 1) || size.length !== 3 || !size.every((count) => count >= 32))
  throw new Error('Give --cases a count, and --size three numbers of 32 or more, such as 1024x1024x600.');

/** Resident in all of the browser's processes, its workers' and its cache's included. */
async function residentMiB(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  const listing = execFileSync('ps', ['-o', 'rss=', '-p', processInfo.map(({ id }) => id).join()], {
    encoding: 'utf8',
  });
  return listing.split('\n').reduce((sum, line) => sum + Number(line), 0) / 1024;
}

// One case more than is read, so that the last too is measured while it fetches ahead.
const room = await openReadingRoom(size, caseCount + 1, options.keep);
const { url } = room.installation;
const result = await inBrowser(url, room.cookie, async (page, browser) => {
  const cases = [];
  for (const [place, id] of room.assignmentIds.slice(0, caseCount).entries()) {
    const pathname = `/read/${id}`;
    const shownMs =
      place === 0
        ? await page.goto(url + pathname).then(() => bothShownMs(page, pathname))
        : await nextCaseMs(page, id);
    const loadedMs = (await allLoadedMs(page, pathname)) - (await bothShownMs(page, pathname));
    cases.push({ number: place + 1, shownMs, loadedMs, residentMiB: await residentMiB(browser) });
    printProgress(`Case ${place + 1}: ${cases[place].residentMiB.toFixed(0)} MiB`);
  }
  const scrollMs = await scrollMedianMs(page, '[data-viewport=followup]', 2);
  const coarseAxialPanes = await page.getByText(/^Coarse/).count();
  await page.keyboard.press('g');
  await page.waitForFunction(() => document.querySelectorAll('[data-readout=slice]').length === 6);
  const coarsePanesOfSix = await page.getByText(/^Coarse/).count();
  if (options.screenshot) await page.screenshot({ path: options.screenshot });
  return { cases, scrollMedianMs: scrollMs, coarseAxialPanes, coarsePanesOfSix };
}).finally(() => room.installation.remove());

printResult(options, { size, ...result }, () =>
  [
    formatTable(
      ['Case', 'Shown ms', 'Then all slices ms', 'Resident MiB'],
      result.cases.map((row) => Object.values(row).map(Math.round)),
    ),
    `Scroll step in the last case: ${result.scrollMedianMs.toFixed(0)} ms`,
    `Labelled coarse: ${result.coarseAxialPanes} of 2 axial panes, ${result.coarsePanesOfSix} of 6 in three planes`,
  ].join('\n'),
);
