// Times the measuring of 60 structures in a 512×512×300 scan, against SimpleITK's label statistics. Both start
// from a scan and a label map in memory. DELTAREAD_TEST_PYTHON names an interpreter that has SimpleITK.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { formatTable, printResult } from '@/lib/cli/output';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { measureMasks } from '@/lib/domain/masks/measure';
import type { Measurements } from '@/lib/domain/masks/measurements';
import { ANATOMY } from '@/lib/domain/masks/names';
import { LabelGatherer } from '@/lib/domain/masks/runs';
import { seededRandom } from '@/lib/domain/random';
import { writeNifti } from '@/lib/formats/scans/nifti/write-nifti';
import { ball, ellipsoid, maskPhantom } from '@/lib/testing/mask-phantom';
import { labelMap } from '@/lib/testing/write-masks';

const REPEATS = 5;
const { values: options } = parseArgs({ options: { json: { type: 'boolean' } } });

// Organs fill a third of the scan, more than in a real abdomen. The last label is eight lesions in the first.
const random = seededRandom(1);
const centreOf = (n: number): Vec3 => [
  80 * (n % 5) - 160,
  90 * (Math.floor(n / 5) % 4) - 135,
  130 * Math.floor(n / 20) - 130,
];
const names = [...Array.from({ length: 59 }, (_, n) => ANATOMY[n] ?? `bone_${n}`), 'liver_lesion'];
const { volume, masks } = maskPhantom({
  sizeMm: [409.6, 409.6, 450],
  spacingMm: [0.8, 0.8, 1.5],
  structures: names.map((name, n) => ({
    name,
    hu: 10 * n - 50,
    shapes:
      name === 'liver_lesion'
        ? Array.from({ length: 8 }, (_, at) =>
            ball([-175 + 30 * (at & 1), -150 + 15 * (at & 2), -150 + 10 * (at & 4)], 8 + 2 * at),
          )
        : [ellipsoid(centreOf(n), [70 + 10 * random(), 80 + 10 * random(), 120 + 10 * random()])],
  })),
});
const { grid, hu } = volume;
for (let at = 0; at < hu.length; at++) hu[at] += Math.round(40 * random() - 20);
const labels = labelMap(grid, masks.structures);

function measure(): Measurements {
  const found = [...new LabelGatherer(grid.size[0]).add(labels.hu).finish()].sort(([a], [b]) => a - b);
  return measureMasks(volume, {
    grid,
    structures: found.map(([label, runs]) => ({ name: names[label - 1], runs })),
  });
}

function runSimpleItk(): {
  version: string;
  threads: number;
  seconds: number[];
  cpuSeconds: number;
  labels: [number, number][];
} {
  const folder = mkdtempSync(path.join(tmpdir(), 'deltaread-bench-'));
  try {
    const files = [volume, labels].map((image, at) => {
      writeFileSync(path.join(folder, `${at}.nii`), writeNifti(image));
      return path.join(folder, `${at}.nii`);
    });
    const python = process.env.DELTAREAD_TEST_PYTHON ?? 'python3';
    return JSON.parse(
      execFileSync(python, ['bench/measure_simpleitk.py', ...files, `${REPEATS}`], { encoding: 'utf8' }),
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];
const cpuStart = process.cpuUsage();
const runs = Array.from({ length: REPEATS }, () => {
  const start = performance.now();
  return { measured: measure(), seconds: (performance.now() - start) / 1000 };
});
const { user, system } = process.cpuUsage(cpuStart);
const theirs = runSimpleItk();
const { structures, lesions } = runs[0].measured;
const errors = structures.map(({ region }, at) => [
  Math.abs(region!.voxelCount / theirs.labels[at][0] - 1),
  Math.abs(region!.hu!.meanHu - theirs.labels[at][1]),
]);
const result = {
  size: grid.size,
  structures: structures.length,
  lesions: lesions.length,
  shareLabelled: structures.reduce((sum, { region }) => sum + region!.voxelCount, 0) / hu.length,
  deltareadSeconds: median(runs.map(({ seconds }) => seconds)),
  deltareadFirstSeconds: runs[0].seconds,
  deltareadCpuSeconds: (user + system) / 1e6 / REPEATS,
  simpleItkCpuSeconds: theirs.cpuSeconds,
  simpleItkSeconds: median(theirs.seconds),
  simpleItkVersion: theirs.version,
  simpleItkThreads: theirs.threads,
  largestVolumeError: Math.max(...errors.map(([share]) => share)),
  largestHuError: Math.max(...errors.map(([, difference]) => difference)),
};
printResult(options, result, () =>
  formatTable(
    ['Measure', 'Value'],
    Object.entries(result).map(([name, value]) => [
      name,
      typeof value === 'number' ? Number(value.toPrecision(3)) : String(value),
    ]),
  ),
);
