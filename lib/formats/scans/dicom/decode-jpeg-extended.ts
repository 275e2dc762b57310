import { createRequire } from 'node:module';
import type * as Codecs from 'dcmjs-codecs';
import type { PixelLayout } from './pixel-layout';

let loading: Promise<typeof Codecs> | undefined;

async function load(): Promise<typeof Codecs> {
  const require = createRequire(import.meta.url);
  const codecs = require('dcmjs-codecs') as typeof Codecs;
  await codecs.NativeCodecs.initializeAsync({
    webAssemblyModulePathOrUrl: require.resolve('dcmjs-codecs/build/dcmjs-native-codecs.wasm'),
  });
  return codecs;
}

/** Lossy 12-bit JPEG, which none of Cornerstone's WebAssembly codecs reads. The library is large: it loads on first use. */
export async function decodeJpegExtended(
  bytes: Uint8Array,
  layout: PixelLayout,
  bits: number,
): Promise<Uint8Array> {
  const { Context, NativeCodecs } = await (loading ??= load());
  const frame = new Context({
    width: layout.columns,
    height: layout.rows,
    bitsAllocated: bits > 8 ? 16 : 8,
    bitsStored: bits,
    samplesPerPixel: 1,
    pixelRepresentation: 0,
    photometricInterpretation: 'MONOCHROME2',
    encodedBuffer: bytes,
  });
  try {
    const decoded = NativeCodecs.decodeJpeg(frame).getDecodedBuffer() ?? new Uint8Array();
    // The library pads an odd length.
    return decoded.slice(0, layout.columns * layout.rows * (bits > 8 ? 2 : 1));
  } catch (error) {
    // A fault can leave the codec's heap corrupt.
    loading = undefined;
    throw error;
  }
}
