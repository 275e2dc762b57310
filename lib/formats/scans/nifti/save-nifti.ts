import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Scan } from '@/lib/domain/imaging/scan';
import { InputError } from '@/lib/domain/input-error';
import { CHUNK_BYTES } from '../files/source-file';
import { niftiHeader } from './write-nifti';

function* niftiChunks({ volume: { grid, hu }, facts }: Scan): Generator<Uint8Array> {
  yield niftiHeader(grid, { unknown: facts });
  for (let at = 0; at < hu.byteLength; at += CHUNK_BYTES) {
    yield new Uint8Array(hu.buffer, hu.byteOffset + at, Math.min(CHUNK_BYTES, hu.byteLength - at));
  }
}

/** Writes `.nii`, or `.nii.gz` by its name, without a copy of the volume. A failure leaves no file behind. */
export async function saveNifti(file: string, scan: Scan): Promise<void> {
  const partial = `${file}.${process.pid}.partial`;
  try {
    await mkdir(path.dirname(file), { recursive: true });
    const output = createWriteStream(partial);
    // Noise dominates CT, so that harder compression gains little.
    if (/\.gz$/i.test(file))
      await pipeline(niftiChunks(scan), createGzip({ level: 1, chunkSize: CHUNK_BYTES }), output);
    else await pipeline(niftiChunks(scan), output);
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw new InputError(`${file} cannot be written (${(error as NodeJS.ErrnoException).code}).`, {
      cause: error,
    });
  }
}
