import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { cpus } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { chromium, type Browser } from '@playwright/test';
import { Installation } from '@/e2e/support/installation';
import { formatTable, printProgress, printResult } from '@/lib/cli/output';
import { resultsApi } from '@/lib/contracts/results';
import { studiesApi } from '@/lib/contracts/studies';
import { median } from '@/lib/domain/agreement/means';
import { SECTION_NAMES } from '@/lib/domain/results/sections';
import { browserOnPath } from '@/scripts/browser.js';
import { Person, writeStudies } from './dashboard-study';
import { percentile, saverFor, timed } from './while-saving';

const { values: options } = parseArgs({
  options: {
    json: { type: 'boolean' },
    responses: { type: 'string', default: '100000' },
    runs: { type: 'string', default: '3' },
    /** A folder in which to keep the generated studies for another run. */
    keep: { type: 'string' },
    /** Also time the CSV export and the publication bundle. */
    exports: { type: 'boolean' },
  },
});

async function medianOf(measure: () => Promise<number>): Promise<number> {
  const times = [];
  for (let run = 0; run < Number(options.runs); run++) times.push(await measure());
  return median(times)!;
}

/** From the click on the study's Results tab until the agreement table is on the page. */
async function openInBrowser(
  browser: Browser,
  { url }: Installation,
  pi: Person,
  studyId: string,
): Promise<number> {
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 } });
  const [, name, value] = /^([^=]+)=(.*)$/.exec(pi.cookie)!;
  await context.addCookies([{ name, value, url }]);
  const page = await context.newPage();
  await page.goto(`${url}/studies/${studyId}/people`, { waitUntil: 'networkidle' });
  const elapsedMs = await page.evaluate(`new Promise((resolve) => {
    const start = performance.now();
    const check = () => document.querySelector('[aria-label="Agreement between readers"] td') && resolve(performance.now() - start);
    new MutationObserver(check).observe(document.body, { childList: true, subtree: true });
    document.querySelector('nav a[href$="/results"]').click();
  })`);
  await context.close();
  return Number(elapsedMs);
}

async function measure(responses: number, browser: Browser) {
  const installation = new Installation();
  try {
    const kept = options.keep && path.join(options.keep, String(responses));
    if (kept && existsSync(kept)) cpSync(kept, installation.dataFolder, { recursive: true });
    else {
      printProgress(`Writing ${responses.toLocaleString('en')} responses`);
      mkdirSync(installation.dataFolder);
      await writeStudies(installation.dataFolder, responses);
      if (kept) cpSync(installation.dataFolder, kept, { recursive: true });
    }
    await installation.start();
    const pi = await new Person(installation).join('Measured', 'pi');
    const whileSaving = await saverFor(await new Person(installation).join('Ongoing', 'physician'));
    const [{ id: studyId }] = (await pi.call(studiesApi.list, {})).studies;
    const ask = (query: object) => pi.call(resultsApi.results, { studyId, ...query });

    // A restart empties the dashboard's memory, so that every read is fetched and parsed again.
    const restart = () => installation.stop().then(() => installation.start());
    await restart();
    const atStartMs = await timed(() => ask({ section: 'overview' }));
    await restart();
    // The server's very first save loads its route, with or without a dashboard.
    const whileLoading = (await whileSaving(() => ask({ section: 'overview' }))).slice(1);

    const firstOpenMs = await medianOf(async () => {
      await restart();
      await sleep(atStartMs);
      return openInBrowser(browser, installation, pi, studyId);
    });
    const laterOpenMs = await medianOf(() => openInBrowser(browser, installation, pi, studyId));
    const alone = (await whileSaving(() => sleep(4000))).slice(1);
    const during = await whileSaving(async () => {
      for (const section of [...SECTION_NAMES, ...SECTION_NAMES]) await ask({ section });
    });

    const sectionMs: Record<string, number> = {};
    for (const section of SECTION_NAMES)
      sectionMs[section] = await medianOf(() => timed(() => ask({ section })));
    const exports: Record<string, number> = {};
    for (const [name, endpoint] of options.exports
      ? Object.entries({ csv: resultsApi.exportCsv, bundle: resultsApi.bundle })
      : []) {
      const fetchAll = async () => (await pi.send(endpoint, { studyId })).arrayBuffer();
      const saves = await whileSaving(async () => (exports[`${name}Ms`] = await timed(fetchAll)));
      exports[`${name}SaveP95Ms`] = percentile(saves, 0.95);
    }
    return {
      responses,
      atStartMs,
      firstOpenMs,
      laterOpenMs,
      overviewRefreshMs: sectionMs.overview,
      slowestSectionMs: Math.max(...Object.values(sectionMs)),
      loneSaveP95Ms: percentile(alone, 0.95),
      saveP95Ms: percentile(during, 0.95),
      saveMaxMs: percentile(during, 1),
      saves: during.length,
      saveWhileLoadingP95Ms: percentile(whileLoading, 0.95),
      ...exports,
    };
  } finally {
    await installation.remove();
  }
}

const browser = await chromium.launch({ executablePath: browserOnPath() });
try {
  const small = await measure(Number(options.responses) / 10, browser);
  const large = await measure(Number(options.responses), browser);
  const growth = {
    atStart: large.atStartMs / small.atStartMs,
    firstOpen: large.firstOpenMs / small.firstOpenMs,
    overviewRefresh: large.overviewRefreshMs / small.overviewRefreshMs,
  };
  printResult(options, { sizes: [small, large], growth, cpu: cpus()[0].model }, () => {
    const rows = (Object.keys(small) as (keyof typeof small)[]).map((name) => [
      name,
      ...[small[name], large[name]].map((value) => Math.round(value)),
      (large[name] / small[name]).toFixed(1),
    ]);
    return formatTable(['', 'Small', 'Large', 'Ratio'], rows);
  });
} finally {
  await browser.close();
}
