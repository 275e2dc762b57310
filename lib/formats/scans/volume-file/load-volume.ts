import { createHash } from 'node:crypto';
import { planStack } from '@/lib/domain/imaging/slice-stack';
import { stackSlices } from '@/lib/domain/imaging/stack-slices';
import type { Volume } from '@/lib/domain/imaging/volume';
import type { OpenVoxels, VolumeSource } from '../found-scan';
import { HounsfieldConverter, SAMPLE_STEP, type Rescale } from '../hounsfield';
import type { Samples } from '../samples';
import { planVolume } from './describe-volume';
import { storedSlices } from './stored-slices';
import type { VolumeHeader } from './volume-header';

type Slices = AsyncIterable<Samples> | Samples[];

/** Raw scanner values start near 0 for air, so that nothing but Hounsfield units fills the range of air and lung. */
async function isHounsfieldAlready(slices: Slices, voxels: number): Promise<boolean> {
  const enough = (0.005 * voxels) / SAMPLE_STEP;
  let count = 0;
  for await (const stored of slices) {
    for (let n = 0; n < stored.length; n += SAMPLE_STEP) if (stored[n] >= -1200 && stored[n] <= -200) count++;
    if (count > enough) return true;
  }
  return false;
}

/** One rescale applies, the header's or the table's, never both. `slices` are read only where that is in doubt. */
async function chooseRescale(
  { header, tableRescale }: VolumeSource,
  slices: Slices,
  voxels: number,
): Promise<Rescale> {
  const headerScales = header.slope !== 1 || header.intercept !== 0;
  return !tableRescale || headerScales || (await isHounsfieldAlready(slices, voxels)) ? header : tableRescale;
}

/** Cuts the volume along another axis than the file's, which takes a copy of it. */
async function* recut(slices: AsyncIterable<Int16Array>, { size }: VolumeHeader, order: number[]) {
  const whole = new Int16Array(size[0] * size[1] * size[2]);
  let filled = 0;
  for await (const slice of slices) {
    whole.set(slice, filled);
    filled += slice.length;
  }
  const [strideI, strideJ, strideK] = order.map((a) => [1, size[0], size[0] * size[1]][a]);
  const [columns, rows, count] = order.map((a) => size[a]);
  const slice = new Int16Array(columns * rows);
  for (let k = 0; k < count; k++) {
    for (let j = 0; j < rows; j++) {
      for (let i = 0; i < columns; i++)
        slice[j * columns + i] = whole[i * strideI + j * strideJ + k * strideK];
    }
    yield slice;
  }
}

/** The file's middle slice alone, read no further than that. Null where its slices are not axial. */
export async function loadMiddleOfVolume(source: VolumeSource): Promise<Volume | null> {
  const { header } = source;
  const { plan, order } = planVolume(header);
  const middle = header.size[2] >> 1;
  const one = planStack({ ...plan.stack, positionsMm: [plan.stack.positionsMm[middle]] });
  if (order[2] !== 2 || one.placement.grid.size[2] !== 1) return null;
  let k = 0;
  for await (const stored of storedSlices(header)) {
    if (k++ < middle) continue;
    const rescale = await chooseRescale(source, [stored], stored.length);
    return stackSlices(one, [new HounsfieldConverter(stored.length).convert(stored, rescale)]);
  }
  return null;
}

export async function openVolume(source: VolumeSource): Promise<OpenVoxels> {
  const { header } = source;
  const { plan, order } = planVolume(header);
  const rescale = await chooseRescale(
    source,
    storedSlices(header),
    header.size[0] * header.size[1] * header.size[2],
  );
  const converter = new HounsfieldConverter(header.size[0] * header.size[1]);
  const hash = createHash('sha256');
  const warnings: string[] = [];
  async function* slices() {
    for await (const stored of storedSlices(header, hash, warnings)) yield converter.convert(stored, rescale);
  }
  const finish = () => ({
    warnings: [...warnings, ...converter.warnings()],
    sourceSha256: hash.digest('hex'),
  });
  return { plan, slices: order[2] === 2 ? slices() : recut(slices(), header, order), finish };
}
