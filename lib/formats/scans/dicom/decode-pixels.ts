import { decodeWith } from '@/lib/formats/frames/wasm-codecs';
import { Refusal } from '../refusal';
import { toSamples, type Samples } from '../samples';
import { checkCodestream } from './codestream';
import { decodeJpegExtended } from './decode-jpeg-extended';
import { decodeRle } from './decode-rle';
import type { PixelLayout } from './pixel-layout';
import { EXPLICIT_BIG, transferSyntax, type TransferSyntax } from './transfer-syntax';

const UNSIGNED = { 1: 'uint8', 2: 'uint16', 4: 'uint32' } as const;
const SIGNED = { 1: 'int8', 2: 'int16', 4: 'int32' } as const;

/** The low `bits` of each sample are its value; the rest may hold an overlay, or lack the sign. */
function storedValues(bytes: Uint8Array, layout: PixelLayout, bits: number, littleEndian = true): Samples {
  const width = bytes.length / (layout.columns * layout.rows);
  if (width !== 1 && width !== 2 && width !== 4) throw new Refusal('its pixel data is damaged');
  const samples = toSamples(bytes, (layout.signed ? SIGNED : UNSIGNED)[width], littleEndian);
  if (bits >= 8 * width) return samples;
  const values = samples as Int16Array;
  const spare = 32 - bits;
  if (layout.signed) for (let n = 0; n < values.length; n++) values[n] = (values[n] << spare) >> spare;
  else for (let n = 0; n < values.length; n++) values[n] = (values[n] << spare) >>> spare;
  return values;
}

async function decompress(
  codec: Exclude<TransferSyntax['codec'], 'native' | 'rle'>,
  bytes: Buffer,
  layout: PixelLayout,
  bits: number,
) {
  try {
    if (codec === 'jpegExtended') return await decodeJpegExtended(bytes, layout, bits);
    if (codec !== 'jpegLossless') return (await decodeWith(codec, bytes)).samples;
    const { Decoder } = await import('@cornerstonejs/jpeg-lossless-decoder-js');
    const own = new Uint8Array(bytes);
    const decoded = new Decoder().decode(own.buffer, 0, own.length, bits > 8 ? 2 : 1);
    return new Uint8Array(decoded.buffer, decoded.byteOffset, decoded.byteLength);
  } catch (error) {
    throw new Refusal('its compressed pixel data is damaged', { cause: error });
  }
}

/** One frame's stored values. Uncompressed bytes are changed in place, so decode each frame once. */
export async function decodePixels(
  pieces: Uint8Array[],
  syntaxUid: string,
  layout: PixelLayout,
): Promise<Samples> {
  const { codec } = transferSyntax(syntaxUid);
  const { columns, rows, bitsAllocated, bitsStored } = layout;
  const [first] = pieces;
  const bytes =
    pieces.length === 1 ? Buffer.from(first.buffer, first.byteOffset, first.length) : Buffer.concat(pieces);
  if (codec === 'rle')
    return storedValues(decodeRle(bytes, columns * rows, bitsAllocated / 8), layout, bitsStored);
  if (codec === 'native') {
    const bigEndian = syntaxUid === EXPLICIT_BIG;
    // Only at 16 bits do all writers agree on the order of big-endian bytes.
    if (bigEndian && bitsAllocated !== 16)
      throw new Refusal(`big-endian pixels of ${bitsAllocated} bits are not supported`);
    if (Math.abs(bytes.length - (columns * rows * bitsAllocated) / 8) > 1)
      throw new Refusal('its pixel data is damaged');
    return storedValues(
      bytes.subarray(0, (columns * rows * bitsAllocated) / 8),
      layout,
      bitsStored,
      !bigEndian,
    );
  }
  const bits = checkCodestream(bytes, layout);
  // JPEG 2000 states its own depth; the others often use all 16 bits for fewer.
  const depth = codec === 'jpeg2000' || codec === 'htj2k' ? bits : Math.min(bits, bitsStored);
  return storedValues(await decompress(codec, bytes, layout, bits), layout, depth);
}
