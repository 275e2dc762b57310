import type { ScanManifest } from '@/lib/contracts/imaging';
import { voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import { slicesOf, type Volume } from '@/lib/domain/imaging/volume';
import { decodeFrame, encodeFrame, FRAME_TRANSFER_SYNTAX } from '@/lib/formats/frames/frame-codec';
import type { ScanStore } from './scan-store';

/** Each read of a bucket is a round trip. */
const FRAMES_A_READ = 64;

/** Returns the manifest's hash. The frames share one blob, since a cohort would otherwise be millions of files. */
export async function writeSlices(
  store: ScanStore,
  grid: Grid,
  slices: Iterable<Int16Array> | AsyncIterable<Int16Array>,
  onProgress: (fraction: number) => void,
): Promise<string> {
  const [columns, rows, count] = grid.size;
  const frameEnds: number[] = [];
  async function* frames(): AsyncIterable<Uint8Array> {
    for await (const slice of slices) {
      const frame = await encodeFrame(slice, columns, rows);
      frameEnds.push((frameEnds.at(-1) ?? 0) + frame.length);
      onProgress(frameEnds.length / count);
      yield frame;
    }
    if (frameEnds.length !== count) throw new Error(`${frameEnds.length} of ${count} slices were given.`);
  }
  const framesHash = await store.put(frames());
  const { size, spacingMm, originMm, axes } = grid;
  const manifest: ScanManifest = {
    formatVersion: 1,
    grid: { size, spacingMm, originMm, axes },
    transferSyntax: FRAME_TRANSFER_SYNTAX,
    framesHash,
    frameEnds,
  };
  return store.put([Buffer.from(JSON.stringify(manifest))]);
}

export const writeVolume = (
  store: ScanStore,
  volume: Volume,
  onProgress: (fraction: number) => void,
): Promise<string> => writeSlices(store, volume.grid, slicesOf(volume), onProgress);

export async function readVolume(store: ScanStore, manifestHash: string): Promise<Volume> {
  const { grid, framesHash, frameEnds } = await store.manifest(manifestHash);
  const [columns, rows, count] = grid.size;
  if (frameEnds.length < count)
    throw new Error(`The stored scan ${manifestHash} lacks slice ${frameEnds.length + 1}.`);
  const hu = new Int16Array(voxelCount(grid));
  const startOf = (k: number): number => frameEnds[k - 1] ?? 0;
  for (let first = 0; first < count; first += FRAMES_A_READ) {
    const [start, after] = [startOf(first), Math.min(first + FRAMES_A_READ, count)];
    const bytes = await store.readRange(framesHash, start, startOf(after));
    for (let k = first; k < after; k++)
      hu.set(await decodeFrame(bytes.subarray(startOf(k) - start, frameEnds[k] - start)), k * columns * rows);
  }
  return { grid, hu };
}
