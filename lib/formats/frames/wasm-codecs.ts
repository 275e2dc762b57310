import { createRequire } from 'node:module';

export interface FrameInfo {
  width: number;
  height: number;
  bitsPerSample: number;
  componentCount: number;
  isSigned?: boolean;
}

interface Decoder {
  getEncodedBuffer(length: number): Uint8Array;
  decode(): void;
  getFrameInfo(): FrameInfo;
  getDecodedBuffer(): Uint8Array;
  delete(): void;
}

interface Htj2kEncoder {
  getDecodedBuffer(info: FrameInfo & { isUsingColorTransform: boolean }): Uint8Array;
  setQuality(lossless: boolean, quantizationStep: number): void;
  setDecompositions(count: number): void;
  encode(): void;
  getEncodedBuffer(): Uint8Array;
  delete(): void;
}

const CODECS = {
  htj2k: ['@cornerstonejs/codec-openjph/wasmjs', 'HTJ2KDecoder'],
  jpeg2000: ['@cornerstonejs/codec-openjpeg/decodewasmjs', 'J2KDecoder'],
  jpegLs: ['@cornerstonejs/codec-charls/decodewasmjs', 'JpegLSDecoder'],
  jpeg8: ['@cornerstonejs/codec-libjpeg-turbo-8bit/decodewasmjs', 'JPEGDecoder'],
} as const;
export type WasmCodec = keyof typeof CODECS;

type CodecModule = Record<(typeof CODECS)[WasmCodec][1], new () => Decoder> & {
  HTJ2KEncoder: new () => Htj2kEncoder;
};
type CodecFactory = (options: { print(): void; printErr(): void }) => Promise<CodecModule>;

const modules = new Map<WasmCodec, Promise<CodecModule>>();

/** Loads the codec on first use. */
export async function withCodec<T>(codec: WasmCodec, work: (module: CodecModule) => T): Promise<T> {
  let loading = modules.get(codec);
  if (!loading) {
    const factory = createRequire(import.meta.url)(CODECS[codec][0]) as CodecFactory;
    // The codecs log to standard output, which belongs to the command's result.
    loading = factory({ print() {}, printErr() {} });
    modules.set(codec, loading);
  }
  const module = await loading;
  try {
    return work(module);
  } catch (error) {
    // A fault can leave the codec's heap corrupt, and the next image must not inherit it.
    modules.delete(codec);
    throw error instanceof Error ? error : new Error(`the ${codec} codec failed`);
  }
}

export function decodeWith(
  codec: WasmCodec,
  bytes: Uint8Array,
): Promise<{ info: FrameInfo; samples: Uint8Array<ArrayBuffer> }> {
  return withCodec(codec, (module) => {
    const decoder = new module[CODECS[codec][1]]();
    decoder.getEncodedBuffer(bytes.length).set(bytes);
    decoder.decode();
    const decoded = { info: decoder.getFrameInfo(), samples: new Uint8Array(decoder.getDecodedBuffer()) };
    decoder.delete();
    return decoded;
  });
}
