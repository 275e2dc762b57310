import { readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { printProgress } from '@/lib/cli/output';
import { MANIFEST_FILE } from '@/lib/contracts/deltamed';
import { fitScaling, UNCALIBRATED, type Calibration, type Scaling } from '@/lib/domain/deltamed/calibration';
import { compareScans } from '@/lib/domain/deltamed/compare';
import type { ScanPair } from '@/lib/domain/deltamed/scope';
import type { Volume } from '@/lib/domain/imaging/volume';
import { readScan } from '@/lib/formats/scans/read-scan';
import { warpedCopy } from '@/lib/testing/warp';
import { loadModel } from '@/workers/deltamed-node';
import { readNodules } from './model-nodules';
import { mark, type Marked } from './model-tally';
import { aligned, isChange, plantTrial } from './model-trial';
import { SCAN_SUFFIX } from './nodule-crops';

/** Doubtful events are where a calibration is decided, so they are let in. */
const LENIENT = { ...UNCALIBRATED, leastConfidence: 0.02 };
const DRAWS = [
  { count: 20, fromMm: 6, toMm: 24 },
  { count: 20, fromMm: 5, toMm: 10 },
];

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    nodules: { type: 'string' },
    chest: { type: 'string', multiple: true, default: [] },
    pair: { type: 'string', multiple: true, default: [] },
    trials: { type: 'string', default: '2' },
  },
});
if (folders.length === 0 || !options.nodules || options.chest.length + options.pair.length === 0) {
  throw new Error(
    'Usage: model-calibrate.ts MODEL... --nodules FOLDER [--chest SCAN]... [--pair FOLDER]... [--trials N]',
  );
}

const read = async (file: string): Promise<Volume> => (await readScan(file)).volume;
const models = await Promise.all(folders.map(loadModel));
const nodules = await readNodules(options.nodules, (patient) =>
  models.every(({ manifest }) => manifest.heldOut.validationPatients.includes(patient)),
);

if (nodules.length === 0)
  throw new Error(`${options.nodules} has no nodule of the patients that training kept for calibration.`);

/** A chest meets a thick, noisy, warped copy of itself. */
async function* pairs(): AsyncGenerator<[name: string, pair: ScanPair]> {
  for (const file of options.chest) {
    const chest = await read(file);
    const { followup } = warpedCopy(chest, { cut: null, sliceMm: 4, noiseHu: 40 });
    yield [path.basename(file).replace(SCAN_SUFFIX, ''), aligned(chest, followup)];
  }
  for (const folder of options.pair) {
    const names = (await readdir(folder)).filter((name) => SCAN_SUFFIX.test(name));
    const [first, second] = names.sort().map((name) => path.join(folder, name));
    yield [path.basename(folder), aligned(await read(first), await read(second))];
  }
}

const findings = models.map((): Marked['findings'] => []);
const calibratedOn: string[] = [];
let seed = 1000;
for await (const [name, base] of pairs()) {
  calibratedOn.push(name);
  for (let trial = 1; trial <= Number(options.trials); trial++) {
    printProgress(`${name}: trial ${trial} of ${options.trials}`);
    const { pair, planted } = plantTrial(base, nodules, DRAWS, seed++);
    for (const [n, model] of models.entries()) {
      const { events } = await compareScans({ ...model, calibration: LENIENT }, pair);
      findings[n].push(...mark(planted, events).findings);
    }
  }
}

for (const [n, folder] of folders.entries()) {
  const fit = (changed: boolean): Scaling => {
    const own = findings[n].filter((finding) => isChange(finding) === changed);
    const scaling = fitScaling(own.map(({ confidence, right }) => ({ score: confidence, right })));
    const kind = changed ? 'changes' : 'stable lesions';
    printProgress(`${folder}: ${own.filter(({ right }) => right).length} of ${own.length} ${kind} are right`);
    if (!(scaling.slope > 0))
      throw new Error(`${folder}: too few ${kind} to calibrate on. Add scans or trials.`);
    return scaling;
  };
  const calibration: Calibration = { change: fit(true), stable: fit(false), leastConfidence: 0.5 };
  const file = path.join(folder, MANIFEST_FILE);
  const manifest: object = JSON.parse(await readFile(file, 'utf8'));
  await writeFile(file, `${JSON.stringify({ ...manifest, calibration, calibratedOn }, null, 2)}\n`);
}
