import type { DataSet, Element, Fragment } from 'dicom-parser';
import { Refusal } from '../refusal';
import { frameBytes, type PixelLayout } from './pixel-layout';
import { TAG } from './tags';

/** `available` is how many bytes follow the start of the pixels. */
export function checkNativeLength({ length }: Element, layout: PixelLayout, available: number): void {
  const needed = frameBytes(layout) * layout.frames;
  if (available < Math.min(length, needed)) throw new Refusal('the file is truncated within its pixel data');
  // One byte may pad the length to even. Any more, and the rows or columns are likely to be wrong.
  if (length < needed || length - needed >= Math.max(2, Math.min(layout.rows, layout.columns))) {
    throw new Refusal(`its pixel data has ${length} bytes, where its rows and columns need ${needed}`);
  }
}

/** The index of each frame's first fragment. */
function frameStarts(bytes: Uint8Array, fragments: Fragment[], offsets: number[], frames: number): number[] {
  if (frames === 1) return [0];
  if (fragments.length === frames) return fragments.map((_, n) => n);
  if (offsets.length > 0) return offsets.map((at) => fragments.findIndex(({ offset }) => offset === at));
  // With no offset table, a frame starts where a JPEG or JPEG 2000 codestream does.
  return fragments.flatMap(({ position: at }, n) =>
    bytes[at] === 0xff && [0xd8, 0x4f].includes(bytes[at + 1]) && bytes[at + 2] === 0xff ? [n] : [],
  );
}

/** Each frame's bytes, as the pieces in which the file holds them. */
export function encodedFrames(
  { byteArray, elements }: DataSet,
  layout: PixelLayout,
  native: boolean,
): Uint8Array[][] {
  const element = elements[TAG.pixelData];
  const { fragments, basicOffsetTable = [], dataOffset } = element;
  if (!fragments) {
    if (!native) throw new Refusal('its pixel data does not match its transfer syntax');
    checkNativeLength(element, layout, byteArray.length - dataOffset);
    const bytes = frameBytes(layout);
    return Array.from({ length: layout.frames }, (_, n) => [
      byteArray.subarray(dataOffset + n * bytes, dataOffset + (n + 1) * bytes),
    ]);
  }
  if (
    fragments.length === 0 ||
    fragments.some(({ position, length }) => position + length > byteArray.length)
  ) {
    throw new Refusal('the file is truncated within its pixel data');
  }
  const starts = frameStarts(byteArray, fragments, basicOffsetTable, layout.frames);
  if (starts.length !== layout.frames || starts.includes(-1)) {
    throw new Refusal(`its pixel data is truncated or damaged: it does not hold ${layout.frames} frames`);
  }
  return starts.map((start, n) =>
    fragments
      .slice(start, starts[n + 1])
      .map(({ position, length }) => byteArray.subarray(position, position + length)),
  );
}
