import type { AxialSlice } from '@/lib/domain/cohort/head-scan';
import { stackSlices } from '@/lib/domain/imaging/stack-slices';
import type { Volume } from '@/lib/domain/imaging/volume';
import { openSeries } from './dicom/load-series';
import type { DicomSource, FoundScan } from './found-scan';
import { loadScan } from './load-scan';
import { naming } from './refusal';
import { loadMiddleOfVolume } from './volume-file/load-volume';

function middleOf({ grid, hu }: Volume): AxialSlice {
  const [columns, rows, slices] = grid.size;
  const start = (slices >> 1) * columns * rows;
  const pixelMm: [number, number] = [grid.spacingMm[0], grid.spacingMm[1]];
  return { hu: hu.subarray(start, start + columns * rows), columns, rows, pixelMm };
}

async function loadMiddleOfSeries({ stack, slices, ...source }: DicomSource): Promise<Volume | null> {
  const middle = slices.length >> 1;
  const one = openSeries({
    ...source,
    stack: { ...stack, positionsMm: [stack.positionsMm[middle]], numbers: undefined },
    slices: [slices[middle]],
  });
  const volume = await stackSlices(one.plan, one.slices);
  return volume.grid.size[2] === 1 ? volume : null;
}

/** An axial slice from the middle of a scan. Only a scan that is stored in another plane is loaded whole. */
export async function loadMiddleSlice(found: FoundScan): Promise<AxialSlice> {
  const { source } = found;
  const one = await naming(found.path, () =>
    source.format === 'dicom' ? loadMiddleOfSeries(source) : loadMiddleOfVolume(source),
  );
  return middleOf(one ?? (await loadScan(found)).volume);
}
