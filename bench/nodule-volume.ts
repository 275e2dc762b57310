import { parseArgs } from 'node:util';
import { centroidMm, diameterMm, indexOf, median } from '@/lib/domain/deltamed/regions';
import { isInputError } from '@/lib/domain/input-error';
import { add, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';
import { segmentNodule } from '@/lib/domain/measurement/nodule/segment';
import { readCrops } from './nodule-crops';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { json: { type: 'boolean' }, patients: { type: 'string', default: '' } },
});
if (positionals.length !== 1) throw new Error('Give a zip of LIDC-IDRI crops, with image/ and mask/.');

function measuredMm(image: Volume, seedMm: Vec3): number | null {
  try {
    return Math.cbrt((6 * segmentNodule(image, seedMm).figure.volumeMm3) / Math.PI);
  } catch (error) {
    if (isInputError(error)) return null;
    throw error;
  }
}

const rows = [];
for await (const { image, mask } of readCrops(positionals[0], (patient) =>
  new RegExp(values.patients).test(patient),
)) {
  const { grid } = image;
  const outline = [...mask.hu.keys()].filter((voxel) => mask.hu[voxel] > 0);
  // The viewer rightly refuses a nodule that its scan cuts off.
  if (outline.some((voxel) => indexOf(grid.size, voxel).some((at, a) => at === 0 || at === grid.size[a] - 1)))
    continue;
  const [middleMm, outlinedMm] = [centroidMm(grid, outline), diameterMm(grid, outline)];
  rows.push({
    outlinedMm,
    clickedMm: measuredMm(image, middleMm),
    asideMm: measuredMm(image, add(middleMm, [outlinedMm / 6, 0, 0])),
  });
}

const errorsMm = rows.flatMap(({ outlinedMm, clickedMm }) => (clickedMm ? [clickedMm - outlinedMm] : []));
const shifts = rows.flatMap(({ clickedMm, asideMm }) =>
  clickedMm && asideMm ? [Math.abs((asideMm / clickedMm) ** 3 - 1)] : [],
);
const result = {
  nodules: rows.length,
  outlined: errorsMm.length,
  medianErrorMm: median(errorsMm),
  medianAbsoluteErrorMm: median(errorsMm.map(Math.abs)),
  within2Mm: errorsMm.filter((mm) => Math.abs(mm) <= 2).length,
  clickedTwice: shifts.length,
  medianVolumeShift: median(shifts),
  volumeShiftOver10Percent: shifts.filter((share) => share > 0.1).length,
};
if (values.json) console.log(JSON.stringify(result));
else console.table(result);
