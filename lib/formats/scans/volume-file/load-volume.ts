import { createHash } from 'node:crypto';
import { stackSlices } from '@/lib/domain/imaging/stack-slices';
import type { LoadedVoxels, VolumeSource } from '../found-scan';
import { HounsfieldConverter, SAMPLE_STEP, type Rescale } from '../hounsfield';
import { planVolume } from './describe-volume';
import { storedSlices } from './stored-slices';
import type { VolumeHeader } from './volume-header';

/** Raw scanner values start near 0 for air, so that nothing but Hounsfield units fills the range of air and lung. */
async function isHounsfieldAlready(header: VolumeHeader): Promise<boolean> {
  const { size, slope, intercept } = header;
  const enough = (0.005 * size[0] * size[1] * size[2]) / SAMPLE_STEP;
  let count = 0;
  for await (const stored of storedSlices(header)) {
    for (let n = 0; n < stored.length; n += SAMPLE_STEP) {
      const value = stored[n] * slope + intercept;
      if (value >= -1200 && value <= -200) count++;
    }
    if (count > enough) return true;
  }
  return false;
}

/** One rescale applies, the header's or the table's, never both. */
async function chooseRescale({ header, tableRescale }: VolumeSource): Promise<Rescale> {
  const headerScales = header.slope !== 1 || header.intercept !== 0;
  return !tableRescale || headerScales || (await isHounsfieldAlready(header)) ? header : tableRescale;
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

export async function loadVolume(source: VolumeSource): Promise<LoadedVoxels> {
  const { header } = source;
  const { plan, order } = planVolume(header);
  const rescale = await chooseRescale(source);
  const converter = new HounsfieldConverter(header.size[0] * header.size[1]);
  const hash = createHash('sha256');
  const warnings: string[] = [];
  async function* slices() {
    for await (const stored of storedSlices(header, hash, warnings)) yield converter.convert(stored, rescale);
  }
  const volume = await stackSlices(plan, order[2] === 2 ? slices() : recut(slices(), header, order));
  return { volume, warnings: [...warnings, ...converter.warnings()], sourceSha256: hash.digest('hex') };
}
