import { decodeWith, withCodec } from './wasm-codecs';

/** High-Throughput JPEG 2000, lossless only. docs/scan-formats.md has the measurement behind the choice. */
export const FRAME_TRANSFER_SYNTAX = '1.2.840.10008.1.2.4.201';

/** More levels save under 1% of the size. */
const WAVELET_LEVELS = 3;

/** The stored form of one axial slice: signed 16-bit Hounsfield units, to be read with slope 1 and intercept 0. */
export async function encodeFrame(hu: Int16Array, columns: number, rows: number): Promise<Uint8Array> {
  if (hu.length === 0 || hu.length !== columns * rows) {
    throw new RangeError(`A frame of ${columns} × ${rows} cannot hold ${hu.length} samples.`);
  }
  return withCodec('htj2k', ({ HTJ2KEncoder }) => {
    const encoder = new HTJ2KEncoder();
    encoder
      .getDecodedBuffer({
        width: columns,
        height: rows,
        bitsPerSample: 16,
        componentCount: 1,
        isSigned: true,
        isUsingColorTransform: false,
      })
      .set(new Uint8Array(hu.buffer, hu.byteOffset, hu.byteLength));
    encoder.setQuality(true, 0);
    encoder.setDecompositions(WAVELET_LEVELS);
    encoder.encode();
    const bytes = new Uint8Array(encoder.getEncodedBuffer());
    encoder.delete();
    return bytes;
  });
}

export async function decodeFrame(bytes: Uint8Array): Promise<Int16Array> {
  // The decoder would return a blurred image for a codestream that lacks its end.
  if (bytes.at(-2) !== 0xff || bytes.at(-1) !== 0xd9) throw new Error('The stored frame is truncated.');
  const { info, samples } = await decodeWith('htj2k', bytes);
  if (samples.length === 0 || samples.length !== info.width * info.height * 2) {
    throw new Error('The stored frame is damaged.');
  }
  return new Int16Array(samples.buffer);
}
