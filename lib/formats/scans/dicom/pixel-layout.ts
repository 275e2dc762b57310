import type { DataSet } from 'dicom-parser';
import type { Rescale } from '../hounsfield';
import { checkSize } from '../limits';
import { Refusal } from '../refusal';
import { decimals, frameGroup, TAG } from './tags';

export interface PixelLayout {
  columns: number;
  rows: number;
  frames: number;
  bitsAllocated: number;
  bitsStored: number;
  signed: boolean;
}

export const frameBytes = ({ columns, rows, bitsAllocated }: PixelLayout): number =>
  (columns * rows * bitsAllocated) / 8;

export function pixelLayout(dataSet: DataSet): PixelLayout {
  const [columns, rows, bitsAllocated] = [TAG.columns, TAG.rows, TAG.bitsAllocated].map(
    (tag) => dataSet.uint16(tag) ?? 0,
  );
  const frames = decimals(dataSet, TAG.frameCount)[0] ?? 1;
  checkSize([columns, rows, frames]);
  const bitsStored = dataSet.uint16(TAG.bitsStored) ?? bitsAllocated;
  const highBit = dataSet.uint16(TAG.highBit) ?? bitsStored - 1;
  const representation = dataSet.uint16(TAG.pixelRepresentation);
  if (![8, 16, 32].includes(bitsAllocated) || bitsStored < 8 || bitsStored > bitsAllocated) {
    throw new Refusal(`its pixel depth (${bitsStored} of ${bitsAllocated} bits) is not valid for CT`);
  }
  // Readers disagree on whether such pixels are shifted, and either guess would look plausible.
  if (highBit >= bitsStored && bitsStored < bitsAllocated) {
    throw new Refusal(`its High Bit (${highBit}) does not match its Bits Stored (${bitsStored})`);
  }
  if (representation !== 0 && representation !== 1)
    throw new Refusal('it does not say whether its pixels are signed');
  return { columns, rows, frames, bitsAllocated, bitsStored, signed: representation === 1 };
}

/** `stated` is false where the file has no rescale, and its values are taken as they are. */
export function frameRescale(dataSet: DataSet, frame: number): Rescale & { stated: boolean } {
  const group = frameGroup(dataSet, frame, TAG.valueTransformation);
  const [slope = 1] = decimals(group, TAG.slope);
  const [intercept] = decimals(group, TAG.intercept);
  if (!Number.isFinite(slope + (intercept ?? 0)) || slope === 0) {
    throw new Refusal('its rescale slope or intercept is not a usable number');
  }
  if (intercept === undefined && dataSet.elements[TAG.modalityLut]) {
    throw new Refusal('it maps its values through a Modality LUT, which is not supported');
  }
  // The value's type follows the pixels', whatever the file calls it.
  const signed = dataSet.uint16(TAG.pixelRepresentation) === 1;
  const padding = signed ? dataSet.int16(TAG.paddingValue) : dataSet.uint16(TAG.paddingValue);
  return { slope, intercept: intercept ?? 0, padding, stated: intercept !== undefined };
}
