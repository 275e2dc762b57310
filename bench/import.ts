import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Installation } from '@/e2e/support/installation';
import { formatTable, printProgress, printResult } from '@/lib/cli/output';
import { voxelCount } from '@/lib/domain/imaging/grid';
import type { Volume } from '@/lib/domain/imaging/volume';
import { readScan } from '@/lib/formats/scans/read-scan';
import { realData } from '@/lib/testing/optional';
import { writeDicom } from '@/lib/testing/write-dicom';

const SLICES = 300;
const MANY = 10;
const TIMINGS = 3;
const TARGETS = { timeRatio: 1.5, storedShare: 0.45, volumes: 3, spareMb: 300 };

/** Real slices, passed through back and forth, so that they compress as CT does. `n` makes each series differ. */
function longSeries({ grid, hu }: Volume, n: number): Volume {
  const [columns, rows, count] = grid.size;
  const area = columns * rows;
  const voxels = new Int16Array(area * SLICES);
  for (let k = 0; k < SLICES; k++) {
    const from = Math.abs(((k + n) % (2 * count - 2)) - (count - 1));
    voxels.set(hu.subarray(from * area, (from + 1) * area), k * area);
  }
  return {
    grid: { ...grid, size: [columns, rows, SLICES], spacingMm: [grid.spacingMm[0], grid.spacingMm[1], 1] },
    hu: voxels,
  };
}

async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

const bytesUnder = (folder: string): number =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, entry) => sum + statSync(path.join(entry.parentPath, entry.name)).size, 0);

function dcm2niix(series: string, out: string): void {
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out);
  const { status, error } = spawnSync('dcm2niix', ['-z', 'y', '-o', out, series]);
  if (status !== 0)
    throw new Error(`dcm2niix must be installed, and convert the series. ${error?.message ?? ''}`);
}

/** Linux counts it for the whole process, with its threads. */
const memoryMb = (pid: number, field: 'VmRSS' | 'VmHWM'): number =>
  (Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) * 1024) /
  1e6;

/** Runs `deltaread import` against the server, and gives its time and the server's peak memory during it. */
async function importInto(installation: Installation, study: string, folder: string, scans: number) {
  const pid = installation.pid!;
  // This resets the peak.
  writeFileSync(`/proc/${pid}/clear_refs`, '5');
  const time = await seconds(async () => {
    const { totals } = await installation.json('import', folder, '--study', study, '--pairing', 'none');
    if (totals.scansAdded !== scans) throw new Error(`${totals.scansAdded} of ${scans} scans were imported.`);
  });
  const peakMb = memoryMb(pid, 'VmHWM');
  printProgress(`${study}: ${time.toFixed(1)} s, ${peakMb.toFixed(0)} MB`);
  return { time, peakMb };
}

const { values: options } = parseArgs({ options: { json: { type: 'boolean' } } });
const scratch = mkdtempSync(path.join(tmpdir(), 'deltaread-bench-'));
const installation = new Installation();
try {
  printProgress('Writing the series');
  const liver: Volume[] = [];
  for (const name of ['baseline.zip', 'followup.zip'])
    liver.push((await readScan(realData('liver-pair', name))).volume);
  const cohort = path.join(scratch, 'cohort');
  const series = Array.from({ length: MANY }, (_, n) =>
    writeDicom(path.join(cohort, `p${n}`), longSeries(liver[0], n), { tags: { PatientID: `P${n}` } }),
  );

  // Making the embedded database takes memory that no later start does.
  await installation.start();
  await installation.stop();
  await installation.start();
  const idleMb = memoryMb(installation.pid!, 'VmRSS');
  await importInto(installation, 'Liver pair', realData('liver-pair'), 2);
  const storedBytes = bytesUnder(path.join(installation.dataFolder, 'scans'));
  const storedShare = storedBytes / liver.reduce((sum, { grid }) => sum + 2 * voxelCount(grid), 0);
  printProgress(`Stored share: ${storedShare.toFixed(3)}`);

  const ones = [];
  const peerTimes = [];
  for (const folder of series.slice(0, TIMINGS)) {
    ones.push(await importInto(installation, 'One scan', folder, 1));
    peerTimes.push(await seconds(() => dcm2niix(folder, path.join(scratch, 'nifti'))));
    printProgress(`dcm2niix: ${peerTimes.at(-1)!.toFixed(1)} s`);
  }
  const importSeconds = median(ones.map(({ time }) => time));
  const many = await importInto(installation, `${MANY} scans`, cohort, MANY);

  const volumeMb = (2 * liver[0].grid.size[0] * liver[0].grid.size[1] * SLICES) / 1e6;
  const result = {
    machine: `${cpus().length} × ${cpus()[0].model}, Node ${process.version}`,
    importSeconds,
    dcm2niixSeconds: median(peerTimes),
    timeRatio: importSeconds / median(peerTimes),
    manySeconds: many.time,
    storedShare,
    idleMb,
    onePeakMb: Math.max(...ones.map(({ peakMb }) => peakMb)),
    manyPeakMb: many.peakMb,
    peakLimitMb: TARGETS.volumes * volumeMb + TARGETS.spareMb,
  };
  const rows = [
    ['Import of 512×512×300, s', result.importSeconds.toFixed(1), ''],
    ['dcm2niix -z y, s', result.dcm2niixSeconds.toFixed(1), ''],
    ['Their ratio', result.timeRatio.toFixed(2), TARGETS.timeRatio],
    [`Import of ${MANY} such scans, s`, result.manySeconds.toFixed(1), ''],
    ['Stored share of raw size', result.storedShare.toFixed(3), TARGETS.storedShare],
    ["The server's memory at rest, MB", result.idleMb.toFixed(0), ''],
    ['Its peak for one scan, MB', result.onePeakMb.toFixed(0), result.peakLimitMb.toFixed(0)],
    [`Its peak for ${MANY}, MB`, result.manyPeakMb.toFixed(0), result.peakLimitMb.toFixed(0)],
  ];
  printResult(options, result, () => `${formatTable(['', 'Measured', 'At most'], rows)}\n${result.machine}`);
} finally {
  await installation.remove();
  rmSync(scratch, { recursive: true });
}
