import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { formatTable, printProgress, printResult } from '@/lib/cli/output';
import { COMPACT_MODEL_PATH } from '@/lib/contracts/deltamed';
import { compareScans } from '@/lib/domain/deltamed/compare';
import type { ScanPair } from '@/lib/domain/deltamed/scope';
import type { Volume } from '@/lib/domain/imaging/volume';
import { readScan } from '@/lib/formats/scans/read-scan';
import { realData } from '@/lib/testing/optional';
import { warpedCopy } from '@/lib/testing/warp';
import { loadModel } from '@/workers/deltamed-node';
import { readNodules } from './model-nodules';
import { subtract, SUBTRACTION_LEVELS_HU } from './model-subtraction';
import { mark, reliability, tally, type Marked, type Reliability, type Tally } from './model-tally';
import { aligned, isChange, plantTrial, type Draw, type Finding } from './model-trial';

/** Each folder here is a variant of the network, and runs beside the model. */
const VARIANTS = 'bench/models';
/** No weight was learned from it. Only the confidence was fitted there, with other nodules and another warp. */
const CALIBRATION_CHEST = 'radiogenomics-r01-001';

const { values: options } = parseArgs({
  options: {
    json: { type: 'boolean' },
    model: { type: 'string', default: path.join('public', COMPACT_MODEL_PATH) },
    trials: { type: 'string', default: '3' },
    only: { type: 'string', multiple: true },
    method: { type: 'string', multiple: true },
  },
});
const trialCount = Number(options.trials);
if (!Number.isInteger(trialCount) || trialCount < 1) throw new Error('--trials takes a whole number from 1.');

const models = new Map([['model', await loadModel(options.model)]]);
for (const name of await readdir(VARIANTS).catch(() => []))
  models.set(name, await loadModel(path.join(VARIANTS, name)));
const chosen = options.method ?? [...models.keys()];
if (!chosen.every((name) => models.has(name)))
  throw new Error(`--method takes one of ${[...models.keys()].join(', ')}.`);
const { heldOut, sha256 } = models.get('model')!.manifest;
if (heldOut.chests.length === 0)
  throw new Error('The model was trained without --leave-out, so no chest is new to it.');
const nodules = await readNodules(realData('nodules.zip'), (patient) =>
  heldOut.nodulePatients.includes(patient),
);

interface TestSet {
  name: string;
  pair(): Promise<ScanPair>;
  draws: Draw[];
  trials: number;
  methods: string[];
  /** Whether the pair is also run with nothing planted. */
  untouched: boolean;
}

interface Row extends Tally {
  name: string;
  method: string;
  /** Changes reported with nothing planted. */
  untouchedChanges: number | null;
  calibration: Reliability[] | null;
}

const read = async (folder: string, name: string): Promise<Volume> =>
  (await readScan(realData(folder, `${name}.nii.gz`))).volume;
const realPair = (folder: string, first: string, second: string) => async () =>
  aligned(await read(folder, first), await read(folder, second));
const lungPair = realPair('lung-pair', 'baseline', 'followup');

const warpedChest = (name: string) => async () => {
  const chest = await read('chests', name);
  return aligned(chest, warpedCopy(chest, { cut: null, sliceMm: 2.5 }).followup);
};
const neverSaw = (chest: string) => (method: string) =>
  models.get(method)!.manifest.heldOut.chests.includes(chest);

const usual = (count: number): Draw[] => [{ count, fromMm: 6, toMm: 24 }];
const all = [...models.keys()];
const SETS: Record<string, TestSet> = {
  lung: {
    name: 'lung-pair',
    pair: lungPair,
    draws: usual(20),
    trials: trialCount + 2,
    methods: all,
    untouched: true,
  },
  warped: {
    name: 'warped left-out chest',
    pair: warpedChest(heldOut.chests[0]),
    draws: usual(30),
    trials: trialCount,
    methods: ['model'],
    untouched: true,
  },
  validation: {
    name: 'warped calibration chest',
    pair: warpedChest(CALIBRATION_CHEST),
    draws: usual(30),
    trials: Math.max(1, trialCount - 1),
    methods: ['model'].filter(neverSaw(CALIBRATION_CHEST)),
    untouched: true,
  },
  extremes: {
    name: 'lung-pair, smallest and largest',
    pair: lungPair,
    draws: [
      { count: 3, fromMm: 30, toMm: 50 },
      { count: 3, fromMm: 24, toMm: 30 },
      { count: 4, fromMm: 5, toMm: 6 },
    ],
    trials: trialCount,
    methods: ['model'],
    untouched: false,
  },
  breathing: {
    name: 'breathing-pair',
    pair: realPair('breathing-pair', 'inhale', 'exhale'),
    draws: usual(30),
    trials: Math.max(1, trialCount - 1),
    methods: all.filter(neverSaw('breathing-pair')),
    untouched: true,
  },
};

/** Each method's findings, and then subtraction's at each level. */
async function answers(methods: string[], pair: ScanPair): Promise<Finding[][]> {
  const found: Finding[][] = [];
  for (const method of methods) {
    const { events, outOfScope } = await compareScans(models.get(method)!, pair);
    if (outOfScope) throw new Error(`${method} declined the pair: ${outOfScope}`);
    found.push(events);
  }
  return [...found, ...subtract(pair)];
}

async function run({ name, pair, draws, trials, methods, untouched }: TestSet): Promise<Row[]> {
  const base = await pair();
  const names = [...methods, ...SUBTRACTION_LEVELS_HU.map((hu) => `subtraction at ${hu} HU`)];
  const marked = names.map((): Marked[] => []);
  for (let trial = 1; trial <= trials; trial++) {
    printProgress(`${name}: trial ${trial} of ${trials}`);
    const { pair: scans, planted } = plantTrial(base, nodules, draws, trial);
    (await answers(methods, scans)).forEach((findings, n) => marked[n].push(mark(planted, findings)));
  }
  const control = untouched ? await answers(methods, base) : null;
  const rows = names.map((method, n) => ({
    name,
    method,
    ...tally(marked[n]),
    untouchedChanges: control?.[n].filter(isChange).length ?? null,
    calibration: models.get(method)?.manifest.calibration ? reliability(marked[n]) : null,
  }));
  const [subtraction] = rows.slice(methods.length).sort((a, b) => b.f1 - a.f1);
  return [...rows.slice(0, methods.length), subtraction];
}

const rows: Row[] = [];
for (const key of options.only ?? Object.keys(SETS)) {
  if (!Object.hasOwn(SETS, key)) throw new Error(`--only takes one of ${Object.keys(SETS).join(', ')}.`);
  const methods = SETS[key].methods.filter((method) => chosen.includes(method));
  if (methods.length > 0) rows.push(...(await run({ ...SETS[key], methods })));
}

const own = rows.filter(({ method }) => method === 'model');
const document = {
  sha256,
  nodules: nodules.length,
  planted: own,
  untouched: own.flatMap(({ name, untouchedChanges: changes }) =>
    changes === null ? [] : { name, changes },
  ),
  beside: rows.filter((row) => !own.includes(row)),
};
printResult(options, document, () => {
  const share = (group?: Tally['groups'][string]): string => (group ? `${group.found} of ${group.of}` : '');
  const networks = rows.filter(({ method }) => models.has(method));
  const groups = [...new Set(networks.flatMap((row) => Object.keys(row.groups)))];
  const titleOf = ({ name, method }: Row): string => (method === 'model' ? name : `${name}: ${method}`);
  return [
    formatTable(
      [
        `Planted, from ${nodules.length} held-out nodules`,
        'Method',
        'F1',
        'Changes right',
        'False',
        'Untouched',
      ],
      rows.map((row) => [
        row.name,
        row.method,
        row.f1.toFixed(3),
        share(row),
        row.falseChanges,
        row.untouchedChanges ?? '',
      ]),
    ),
    formatTable(
      ['Found', ...networks.map(titleOf)],
      [
        ...groups.map((group) => [group, ...networks.map((row) => share(row.groups[group]))]),
        [
          'Mean error of size, mm',
          ...networks.map(({ meanSizeErrorMm }) => meanSizeErrorMm?.toFixed(1) ?? ''),
        ],
      ],
    ),
    formatTable(
      ['Calibration', 'Confidence', 'Changes', 'Mean confidence', 'Right'],
      networks.flatMap((row) =>
        (row.calibration ?? []).map((bin) => [
          titleOf(row),
          `${bin.from} to ${bin.to}`,
          bin.events,
          bin.meanConfidence.toFixed(2),
          bin.shareRight.toFixed(2),
        ]),
      ),
    ),
  ].join('\n\n');
});
