const ARRAYS = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
  float32: Float32Array,
  float64: Float64Array,
};

export type SampleType = keyof typeof ARRAYS;
export type Samples = ArrayLike<number>;

export const bytesPerSample = (type: SampleType): number => ARRAYS[type].BYTES_PER_ELEMENT;

/** Reads `bytes` as numbers. It may swap them in place, and the result may share their memory. */
export function toSamples(bytes: Uint8Array, type: SampleType, littleEndian: boolean): Samples {
  const width = bytesPerSample(type);
  const aligned = bytes.byteOffset % width === 0 ? bytes : new Uint8Array(bytes);
  if (!littleEndian && width > 1) {
    const buffer = Buffer.from(aligned.buffer, aligned.byteOffset, aligned.length);
    if (width === 2) buffer.swap16();
    else if (width === 4) buffer.swap32();
    else buffer.swap64();
  }
  const array = new ARRAYS[type](aligned.buffer as ArrayBuffer, aligned.byteOffset, aligned.length / width);
  return array instanceof BigInt64Array || array instanceof BigUint64Array
    ? Float64Array.from(array as Iterable<bigint>, Number)
    : array;
}
