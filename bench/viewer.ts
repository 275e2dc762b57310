import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { formatTable, printProgress, printResult } from '@/lib/cli/output';
import { OHIF_VERSION } from '@/lib/testing/ohif';
import { BROWSER_FLAGS, median, WINDOW } from './viewer-browser';
import { openReadingRoom, STANDARD_SIZE, type ReadingRoom } from './viewer-installation';
import { openLink, type Prepared } from './viewer-link';
import { ohifFiles, uncompressedArchive } from './viewer-ohif';
import { runDeltaRead, runOhif, type Run } from './viewer-runs';

const VIEWERS = {
  deltaread: 'DeltaRead',
  ohif: 'OHIF, uncompressed',
  ohifOnDeltaread: "OHIF on DeltaRead's frames",
};
type Viewer = keyof typeof VIEWERS;

const { values: options } = parseArgs({
  options: {
    json: { type: 'boolean' },
    runs: { type: 'string', default: '3' },
    mbit: { type: 'string', default: '0,100' },
    viewers: { type: 'string', default: Object.keys(VIEWERS).join() },
    keep: { type: 'string' },
  },
});
const viewers = (Object.keys(VIEWERS) as Viewer[]).filter((name) =>
  options.viewers.split(',').includes(name),
);
const speeds = options.mbit.split(',').map(Number);
if (viewers.length === 0 || !(Number(options.runs) >= 1) || !speeds.every((mbit) => mbit >= 0))
  throw new Error(
    `Give --runs a count, --mbit a list (0 is unlimited), and --viewers some of ${Object.keys(VIEWERS)}.`,
  );

const medianOf = (runs: Run[]): Run =>
  Object.fromEntries(
    (Object.keys(runs[0]) as (keyof Run)[]).map((field) => [field, median(runs.map((run) => run[field]!))]),
  ) as unknown as Run;

async function measure(room: ReadingRoom) {
  const files = viewers.join() === 'deltaread' ? [] : [...ohifFiles()];
  const prepared: Record<Viewer, Map<string, Prepared>> = {
    deltaread: new Map(),
    ohif: new Map(viewers.includes('ohif') ? [...files, ...(await uncompressedArchive(room))] : []),
    ohifOnDeltaread: new Map(files),
  };
  const conditions = [];
  for (const mbit of speeds.map((speed) => speed || null)) {
    const runs = Object.fromEntries(viewers.map((viewer) => [viewer, [] as Run[]]));
    for (let round = 1; round <= Number(options.runs); round++) {
      for (const viewer of viewers) {
        printProgress(`${VIEWERS[viewer]}, ${mbit ? `${mbit} Mbit/s` : 'unlimited'}, run ${round}`);
        const link = await openLink(mbit, prepared[viewer], room.installation.url);
        runs[viewer].push(
          await (viewer === 'deltaread' ? runDeltaRead : runOhif)(room, link).finally(link.close),
        );
        printProgress(JSON.stringify(runs[viewer].at(-1)));
      }
    }
    const medians = Object.fromEntries(viewers.map((viewer) => [viewer, medianOf(runs[viewer])]));
    conditions.push({ mbit, ...(medians as Partial<Record<Viewer, Run>>), runs });
  }
  return conditions;
}

const room = await openReadingRoom(STANDARD_SIZE, 3, options.keep);
const conditions = await measure(room).finally(() => room.installation.remove());
const machine = {
  cpu: cpus()[0]?.model,
  cores: cpus().length,
  loadAverage: loadavg()[0],
  node: process.version,
};
printResult(
  options,
  { conditions, ohifVersion: OHIF_VERSION, window: WINDOW, flags: BROWSER_FLAGS, machine },
  () =>
    formatTable(
      [
        'Mbit/s',
        'Viewer',
        'Both shown ms',
        'Next case ms',
        'All slices ms',
        'Scroll ms',
        'Script KB',
        'Frames MB',
      ],
      conditions.flatMap((condition) =>
        viewers.map((viewer) => {
          const run = condition[viewer]!;
          const figures = [
            run.bothStudiesMs,
            run.nextCaseMs,
            run.allSlicesMs,
            run.scrollMedianMs,
            run.jsWireBytes / 1e3,
            run.frameWireBytes / 1e6,
          ];
          return [
            condition.mbit ?? 'unlimited',
            VIEWERS[viewer],
            ...figures.map((figure) => figure?.toFixed(0) ?? ''),
          ];
        }),
      ),
    ),
);
