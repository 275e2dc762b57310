import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { compareWithDatabase } from '@/e2e/support/saved-edits';
import { formatTable, printProgress, printResult } from '@/lib/cli/output';
import { resultsApi } from '@/lib/contracts/results';
import { InputError } from '@/lib/domain/input-error';
import { seededRandom } from '@/lib/domain/random';
import { Client } from './load-client';
import { countOf, explainingInput } from './load-flags';
import { Reader, SAVES_PER_CASE } from './load-reader';
import { percentile, runLoad, SAVE_EVERY_MS, type Run } from './load-run';
import { fullSizeScan, hasLiverPair, storePair } from './load-scans';
import { onSite, type Site } from './load-site';
import { addPairs, addPeopledStudy, freezeAll, READERS_PER_CASE } from './load-study';
import { canSeeUsage, cpuSeconds, machineCpuSeconds, peakMemoryMb } from './process-usage';

const { values: flags } = parseArgs({
  options: {
    json: { type: 'boolean' },
    /** Ten readers against one process on the embedded database. */
    embedded: { type: 'boolean', default: false },
    /** Keep the scans in an S3 server. */
    s3: { type: 'boolean', default: false },
    readers: { type: 'string' },
    apps: { type: 'string' },
    saves: { type: 'string' },
    'lone-saves': { type: 'string' },
  },
});
/** By each reader, in each of three steps. Routes are loaded and compiled meanwhile. */
const WARM_UP_SAVES = 5;

/** Gives a function that says how many cores each part has kept busy since. */
function watchCores({ apps, postgres }: Site) {
  const read = () => {
    const { user, system } = process.cpuUsage();
    return {
      apps: apps.reduce((sum, { pid }) => sum + cpuSeconds(pid!), 0),
      postgres: postgres ? cpuSeconds(postgres.pid!) : 0,
      generator: (user + system) / 1e6,
      machine: machineCpuSeconds(),
    };
  };
  const before = canSeeUsage && read();
  return (seconds: number) =>
    before &&
    Object.fromEntries(
      Object.entries(read()).map(([part, now]) => [
        part,
        (now - before[part as keyof typeof before]) / seconds,
      ]),
    );
}

async function measure(site: Site, readerCount: number, savesEach: number, loneSaves: number) {
  // The first reader is also the lone one.
  const casesEach = 2 + Math.ceil((3 * WARM_UP_SAVES + savesEach + loneSaves) / SAVES_PER_CASE);
  const { studyId, piCookie, readerCookies, frameBytes } = await site.within(async (app) => {
    const study = await addPeopledStudy(app, readerCount);
    const pair = await storePair(app.store, fullSizeScan);
    const cases = Math.ceil((casesEach * Math.max(readerCount, READERS_PER_CASE)) / READERS_PER_CASE);
    await addPairs(app, study.studyId, cases, pair);
    await freezeAll(app, study.studyId);
    return { ...study, frameBytes: pair.frameBytes };
  });
  const urls = await site.startApps();
  const [pi, ...clients] = [piCookie, ...readerCookies].map((cookie) => new Client(urls, cookie));
  const random = seededRandom(1);
  const readers = clients.map((client, n) => new Reader(client, frameBytes, seededRandom(n + 2)));
  const dashboard = () => pi.call(resultsApi.results, { studyId, section: 'overview' });
  for (const reader of readers) await reader.begin(studyId);
  for (let app = 0; app < urls.length; app++) await dashboard();

  function phase(name: string, some: Reader[], saves: number, watchers = [dashboard]): Promise<Run> {
    printProgress(`${name}: ${(saves * SAVE_EVERY_MS) / 1000} s`);
    return runLoad(some, saves, random, watchers);
  }
  const warmUp = [];
  // Readers do not all arrive in a server's first second.
  for (const share of [0.25, 0.5, 1]) {
    const some = readers.slice(0, Math.ceil(share * readerCount));
    warmUp.push(await phase(`Warming up with ${some.length}`, some, WARM_UP_SAVES));
  }
  const coresSince = watchCores(site);
  const loaded = await phase(`${readerCount} readers and a PI`, readers, savesEach);
  const busyCores = coresSince(loaded.seconds) || null;
  const [held] =
    (await site.postgres?.query<{ count: number }>(
      "SELECT count(*)::int - 1 AS count FROM pg_stat_activity WHERE backend_type = 'client backend'",
    )) ?? [];
  const lone = await phase('One reader alone', readers.slice(0, 1), loneSaves, []);
  const appPeakMb = canSeeUsage ? site.apps.map(({ pid }) => peakMemoryMb(pid!)) : null;

  for (const client of [pi, ...clients]) client.close();
  await site.stopApps();
  const acknowledged = readers.flatMap((reader) => reader.acknowledged);
  const { lost, extra } = await site.within(({ prisma }) =>
    compareWithDatabase((sql) => prisma.$queryRawUnsafe(sql), acknowledged),
  );
  const errors = [...warmUp, loaded, lone].flatMap((run) => run.errors);
  for (const error of [...new Set(errors)].slice(0, 10)) printProgress(error);

  const { timesMs, seconds } = loaded;
  const [saveP95Ms, loneSaveP95Ms] = [timesMs.save, lone.timesMs.save].map((times) =>
    percentile(times, 0.95),
  );
  return {
    readers: readerCount,
    saves: timesMs.save.length,
    lost,
    errors: errors.length,
    saveP95Ms,
    loneSaveP95Ms,
    dashboardP95Ms: percentile(timesMs.dashboard, 0.95),
    extra,
    saveP95Ratio: saveP95Ms && loneSaveP95Ms && saveP95Ms / loneSaveP95Ms,
    saveMedianMs: percentile(timesMs.save, 0.5),
    saveP99Ms: percentile(timesMs.save, 0.99),
    saveMaxMs: percentile(timesMs.save, 1),
    loneSaves: lone.timesMs.save.length,
    loneSaveMedianMs: percentile(lone.timesMs.save, 0.5),
    frameP95Ms: percentile(timesMs.frame, 0.95),
    nextCaseP95Ms: percentile(timesMs.nextCase, 0.95),
    casesSubmitted: timesMs.nextCase.length,
    dashboardRefreshes: timesMs.dashboard.length,
    seconds,
    savesPerSecond: timesMs.save.length / seconds,
    framesPerSecond: timesMs.frame.length / seconds,
    frameKb: loaded.frameBytes / timesMs.frame.length / 1000,
    megabitsPerSecond: (8 * loaded.frameBytes) / seconds / 1e6,
    busyCores,
    appPeakMb,
    databaseConnections: held?.count ?? null,
    apps: urls.length,
    database: flags.embedded ? 'embedded' : 'server',
    store: flags.s3 ? 's3' : 'folder',
    scans: hasLiverPair() ? 'real' : 'synthetic',
    cpu: `${availableParallelism()} × ${cpus()[0].model}`,
  };
}

const shown = (value: unknown): string =>
  JSON.stringify(value, (_, part) => (typeof part === 'number' ? Number(part.toFixed(2)) : part)).replaceAll(
    '"',
    '',
  );

await explainingInput(async () => {
  const { embedded, s3 } = flags;
  const readers = countOf(flags, 'readers', embedded ? 10 : 100);
  const apps = countOf(flags, 'apps', embedded ? 1 : 2);
  if (embedded && apps > 1) throw new InputError('The embedded database serves one process only.');
  const [savesEach, loneSaves] = [
    Math.ceil(countOf(flags, 'saves', 5000) / readers),
    countOf(flags, 'lone-saves', 50),
  ];
  const result = await onSite({ embedded, s3, apps }, (site) => measure(site, readers, savesEach, loneSaves));
  printResult(flags, result, () =>
    formatTable(
      ['Figure', 'Value'],
      Object.entries(result).map(([name, value]) => [name, shown(value)]),
    ),
  );
  if (result.lost + result.extra + result.errors > 0) process.exitCode = 1;
});
