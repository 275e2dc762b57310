import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { formatTable, printProgress, printResult } from '@/lib/cli/output';
import { InputError } from '@/lib/domain/input-error';
import { countOf, explainingInput } from './load-flags';
import { onSite, type Site } from './load-site';
import { canSeeUsage, peakMemoryMb } from './process-usage';
import { timeRequests } from './size-requests';
import { writeLargeStudy } from './size-study';

const { values: flags } = parseArgs({
  options: {
    json: { type: 'boolean' },
    cases: { type: 'string' },
    readers: { type: 'string' },
  },
});

async function measure(site: Site, cases: number, readers: number): Promise<void> {
  const study = await site.within((app) => writeLargeStudy(app, cases, readers));
  const [url] = await site.startApps();
  printProgress('Timing the requests');
  const requests = await timeRequests(url, study, cases);
  const { saves, bytes, onceMs } = study;
  const appPeakMb = canSeeUsage ? peakMemoryMb(site.apps[0].pid!) : null;
  const cpu = `${availableParallelism()} × ${cpus()[0].model}`;
  const rounded = (figures: object) =>
    Object.entries(figures).map(([name, value]) => [name, Math.round(value)]);
  printResult(flags, { cases, readers, saves, bytes, onceMs, requests, appPeakMb, cpu }, () =>
    [
      formatTable(['Each', 'Bytes'], rounded(bytes)),
      formatTable(['Once', 'ms'], rounded(onceMs)),
      formatTable(
        ['Request', 'First, ms', 'Median, ms'],
        Object.entries(requests).map(([name, one]) => [
          name,
          Math.round(one.firstMs),
          Math.round(one.medianMs),
        ]),
      ),
    ].join('\n\n'),
  );
}

await explainingInput(() => {
  const [cases, readers] = [countOf(flags, 'cases', 25_000), countOf(flags, 'readers', 200)];
  if (cases < 10 * readers) throw new InputError('Give at least ten cases for each reader.');
  return onSite({ embedded: false, s3: false, apps: 1 }, (site) => measure(site, cases, readers));
});
