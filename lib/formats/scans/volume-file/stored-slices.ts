import type { Hash } from 'node:crypto';
import { createUnzip } from 'node:zlib';
import { CHUNK_BYTES, fileChunks, through, zlibChunk, type Chunks } from '../files/source-file';
import { formatCount, SCAN_LIMITS } from '../limits';
import { Refusal } from '../refusal';
import { bytesPerSample, toSamples, type Samples } from '../samples';
import type { VolumeHeader } from './volume-header';

async function* skipping(chunks: Chunks, count: number, hash?: Hash): Chunks {
  let left = count;
  for await (const chunk of chunks) {
    hash?.update(chunk);
    if (chunk.length > left) yield chunk.subarray(left);
    left = Math.max(0, left - chunk.length);
  }
}

/**
 * The file's slices as stored; each is overwritten by the next. The stream is read to its end, since only
 * there does a checksum show damage. Surplus bytes are counted into `warnings`.
 */
export async function* storedSlices(
  { size, sampleType, littleEndian, data }: VolumeHeader,
  hash?: Hash,
  warnings?: string[],
): AsyncIterable<Samples> {
  let chunks = skipping(fileChunks(data.file), data.fileOffset, hash);
  if (data.unpackedOffset !== null) {
    chunks = skipping(through(chunks, createUnzip(zlibChunk(CHUNK_BYTES))), data.unpackedOffset);
  }
  const slice = Buffer.allocUnsafeSlow(size[0] * size[1] * bytesPerSample(sampleType));
  let [done, filled, surplus] = [0, 0, 0];
  for await (const chunk of chunks) {
    let used = 0;
    while (used < chunk.length && done < size[2]) {
      const copied = chunk.copy(slice, filled, used);
      used += copied;
      filled = (filled + copied) % slice.length;
      if (filled > 0) continue;
      done++;
      yield toSamples(slice, sampleType, littleEndian);
    }
    surplus += chunk.length - used;
    if (surplus > SCAN_LIMITS.headerBytes)
      throw new Refusal('it holds far more data than its header declares');
  }
  if (done < size[2]) throw new Refusal(`the file is truncated: it ends in slice ${done + 1} of ${size[2]}`);
  // A line end or two after the voxels is harmless.
  if (surplus > 2) {
    warnings?.push(
      `The file holds ${formatCount(surplus)} bytes more than its header declares: the header may be wrong.`,
    );
  }
}
