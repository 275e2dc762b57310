import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { formatTable, printProgress, printResult } from '@/lib/cli/output';
import { distance, type Vec3 } from '@/lib/domain/imaging/vector';
import { TIMEPOINTS, type Volume } from '@/lib/domain/imaging/volume';
import { register } from '@/lib/domain/registration/register';
import type { RegistrationQuality } from '@/lib/domain/registration/registration';
import { encodeRegistration } from '@/lib/formats/registration-file';
import { realData } from '@/lib/testing/optional';
import {
  landmarkErrors,
  summarizeErrors,
  warpedCopy,
  type ErrorSummary,
  type Landmark,
} from '@/lib/testing/warp';
import { lungPair, realVolume } from '@/lib/testing/warp-real-data';
import { fitElastix, mapWithElastix } from './registration-elastix';
import { benchScan } from './viewer-scans';

interface Row {
  pair: string;
  method: 'deltaread' | 'elastix';
  wallSeconds: number;
  cpuSeconds: number;
  errors: ErrorSummary | null;
  quality: RegistrationQuality | null;
  fileBytes: number | null;
}

const PAIRS = [
  ['liver pair', 'liver-pair/baseline.zip', 'liver-pair/followup.zip'],
  ['breathing pair', 'breathing-pair/inhale.nii.gz', 'breathing-pair/exhale.nii.gz'],
  ['two patients', 'chests/lidc-0001.nii.gz', 'chests/lidc-0002.nii.gz'],
  ['chest and abdomen', 'chests/lidc-0001.nii.gz', 'abdomen/ct.nii.gz'],
];
const CHESTS = ['4d-lung-113', 'lidc-0001', 'lidc-0002', 'radiogenomics-r01-001', 'rider'];
const FULL_SIZE: Vec3 = [512, 512, 300];

async function timed<Result>(work: () => Result | Promise<Result>) {
  const [startMs, startCpu] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(startCpu);
  return { result, wallSeconds: (performance.now() - startMs) / 1000, cpuSeconds: (user + system) / 1e6 };
}

async function measure(
  pair: string,
  baseline: Volume,
  followup: Volume,
  landmarks?: Landmark[],
): Promise<Row> {
  printProgress(pair);
  const { result, ...times } = await timed(() => register(baseline, followup));
  const errors = landmarks ? landmarkErrors(result, landmarks) : null;
  const fileBytes = encodeRegistration(result).length;
  return { pair, method: 'deltaread', ...times, errors, quality: result.quality, fileBytes };
}

async function measureElastix(
  pair: string,
  baseline: Volume,
  followup: Volume,
  landmarks: Landmark[],
): Promise<Row> {
  printProgress(`${pair}, with elastix`);
  const { result, ...times } = await timed(() => fitElastix(baseline, followup));
  const pointsMm = landmarks.map(({ baselineMm }) => baselineMm);
  const mappedMm = await mapWithElastix(result, baseline.grid, followup.grid, pointsMm);
  const errors = summarizeErrors(mappedMm.map((pointMm, at) => distance(pointMm, landmarks[at].followupMm)));
  return { pair, method: 'elastix', ...times, errors, quality: null, fileBytes: null };
}

const { values: options } = parseArgs({
  options: { json: { type: 'boolean' }, 'no-elastix': { type: 'boolean' }, 'lung-only': { type: 'boolean' } },
});
printProgress(`Reading scans from ${realData()}`);

const lung = await lungPair();
const rows = [await measure('lung pair', lung.baseline, lung.followup, lung.landmarks)];
if (!options['no-elastix'])
  rows.push(await measureElastix('lung pair', lung.baseline, lung.followup, lung.landmarks));
if (!options['lung-only']) {
  for (const name of CHESTS) {
    const chest = await realVolume(`chests/${name}.nii.gz`);
    const { followup, landmarks } = warpedCopy(chest);
    rows.push(await measure(`${name}, warped and cut`, chest, followup, landmarks));
  }
  for (const [pair, baseline, followup] of PAIRS) {
    rows.push(await measure(pair, await realVolume(baseline), await realVolume(followup)));
  }
  const [baseline, followup] = TIMEPOINTS.map((timepoint) => benchScan(timepoint, FULL_SIZE).volume);
  rows.push(await measure(`synthetic chest at ${FULL_SIZE.join('×')}`, baseline, followup));
}

const machine = {
  cpu: cpus()[0]?.model,
  cores: cpus().length,
  loadAverage: loadavg()[0],
  node: process.version,
};
printResult(options, { machine, rows }, () =>
  formatTable(
    ['Pair', 'Method', 'Median mm', 'Mean mm', 'Worst mm', 'Quality', 'Wall s', 'CPU s', 'File KB'],
    rows.map(({ pair, method, errors, quality, wallSeconds, cpuSeconds, fileBytes }) => [
      pair,
      method,
      ...[errors?.medianMm, errors?.meanMm, errors?.worstMm].map((mm) => mm?.toFixed(2) ?? ''),
      quality ? `${quality.grade} ${quality.score.toFixed(2)}` : '',
      wallSeconds.toFixed(1),
      cpuSeconds.toFixed(1),
      fileBytes === null ? '' : Math.round(fileBytes / 1000),
    ]),
  ),
);
