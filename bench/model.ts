import path from 'node:path';
import { parseArgs } from 'node:util';
import { formatTable, printProgress, printResult } from '@/lib/cli/output';
import { COMPACT_MODEL_PATH } from '@/lib/contracts/deltamed';
import { CHANGE_TYPES } from '@/lib/domain/benchmarks/delta/change-event';
import { compareScans } from '@/lib/domain/deltamed/compare';
import type { DeltaMedEvent } from '@/lib/domain/deltamed/result';
import type { ScanPair } from '@/lib/domain/deltamed/scope';
import type { Volume } from '@/lib/domain/imaging/volume';
import { seededRandom } from '@/lib/domain/random';
import { register } from '@/lib/domain/registration/register';
import { readScan } from '@/lib/formats/scans/read-scan';
import { realData } from '@/lib/testing/optional';
import { warpedCopy } from '@/lib/testing/warp';
import { loadModel } from '@/workers/deltamed-node';
import { readNodules } from './model-nodules';
import { drawLesions, isHit, withLesions, type Planted } from './model-trial';

const LESIONS_A_TRIAL = 10;
const SIZES_MM = [
  [6, 10],
  [10, 16],
  [16, 24],
];

const { values: options } = parseArgs({
  options: {
    json: { type: 'boolean' },
    model: { type: 'string', default: path.join('public', COMPACT_MODEL_PATH) },
    trials: { type: 'string', default: '5' },
  },
});
const model = await loadModel(options.model);
const { heldOut, sha256 } = model.manifest;
const nodules = await readNodules(realData('nodules.zip'), (patient) =>
  heldOut.nodulePatients.includes(patient),
);

const read = async (...parts: string[]) => (await readScan(realData(...parts))).volume;
const isChange = ({ type }: Planted | DeltaMedEvent) => type !== 'STABLE';
const aligned = (baseline: Volume, followup: Volume): ScanPair => ({
  baseline,
  followup,
  registration: register(baseline, followup),
});

async function untouched(name: string, pair: ScanPair) {
  printProgress(`${name}: untouched`);
  const startedMs = performance.now();
  const { events, outOfScope } = await compareScans(model, pair);
  const changes = events.filter(isChange).length;
  return {
    name,
    changes,
    stable: events.length - changes,
    outOfScope,
    modelMs: performance.now() - startedMs,
  };
}

async function planted(name: string, pair: ScanPair) {
  const lesions: (Planted & { hit: boolean })[] = [];
  let falseChanges = 0;
  for (let trial = 1; trial <= Number(options.trials); trial++) {
    printProgress(`${name}: trial ${trial} of ${options.trials}`);
    const drawn = drawLesions(pair, nodules, LESIONS_A_TRIAL, seededRandom(trial));
    const { baseline, followup } = withLesions(pair, drawn);
    // Aligned afresh, because lesions pull on the registration.
    const { events } = await compareScans(model, aligned(baseline, followup));
    const hits = drawn.map((lesion) => events.find((event) => isHit(lesion, event)));
    lesions.push(...drawn.map((lesion, n) => ({ ...lesion, hit: hits[n] !== undefined })));
    falseChanges += events.filter((event) => isChange(event) && !hits.includes(event)).length;
  }
  const tally = (group: typeof lesions) => ({
    found: group.filter(({ hit }) => hit).length,
    of: group.length,
  });
  const changed = lesions.filter(isChange);
  const { found, of } = tally(changed);
  const ofSize = (low: number, high: number) =>
    changed.filter(({ largestMm }) => largestMm >= low && largestMm < high);
  const groups = Object.fromEntries([
    ...CHANGE_TYPES.map((type) => [type, tally(lesions.filter((lesion) => lesion.type === type))] as const),
    ...SIZES_MM.map(([low, high]) => [`changed, ${low}-${high} mm`, tally(ofSize(low, high))] as const),
  ]);
  return { name, f1: (2 * found) / (found + of + falseChanges), found, of, falseChanges, groups };
}

const chest = await read('chests', `${heldOut.chests[0]}.nii.gz`);
const pairs = {
  'lung-pair': aligned(
    await read('lung-pair', 'baseline.nii.gz'),
    await read('lung-pair', 'followup.nii.gz'),
  ),
  'warped left-out chest': aligned(chest, warpedCopy(chest, { cut: null, sliceMm: 2.5 }).followup),
};
const breathing = aligned(
  await read('breathing-pair', 'inhale.nii.gz'),
  await read('breathing-pair', 'exhale.nii.gz'),
);

const trials: Awaited<ReturnType<typeof planted>>[] = [];
const controls: Awaited<ReturnType<typeof untouched>>[] = [];
for (const [name, pair] of Object.entries(pairs)) {
  controls.push(await untouched(name, pair));
  trials.push(await planted(name, pair));
}
controls.push(await untouched('breathing-pair (seen in training)', breathing));

printResult(options, { sha256, nodules: nodules.length, planted: trials, untouched: controls }, () => {
  const share = ({ found, of }: { found: number; of: number }) => `${found} of ${of}`;
  const plantedRows = [
    ['F1 on changed lesions', ...trials.map(({ f1 }) => f1.toFixed(2))],
    ['Changed lesions right', ...trials.map(share)],
    ['False changes', ...trials.map(({ falseChanges }) => falseChanges)],
    ...Object.keys(trials[0].groups).map((group) => [
      group,
      ...trials.map(({ groups }) => share(groups[group])),
    ]),
  ];
  const controlRows = controls.map(({ name, changes, stable, outOfScope, modelMs }) => [
    name,
    outOfScope ?? changes,
    stable,
    (modelMs / 1000).toFixed(1),
  ]);
  return [
    formatTable(
      [`Planted, from ${nodules.length} held-out nodules`, ...trials.map(({ name }) => name)],
      plantedRows,
    ),
    formatTable(['Untouched', 'Changes', 'Stable', 'Seconds'], controlRows),
  ].join('\n\n');
});
