import { open } from 'node:fs/promises';
import { pipeline, Readable, type Transform } from 'node:stream';
import { constants, crc32, createInflateRaw } from 'node:zlib';
import { Refusal } from '../refusal';

/** A file on disk or inside a zip. Plain JSON, and enough to read it without the zip's directory. */
export interface SourceFile {
  /** For messages: relative to the folder searched. */
  path: string;
  diskPath: string;
  sizeBytes: number;
  zip?: { headerOffset: number; packedBytes: number; deflated: boolean; crc32: number };
}

export type Chunks = AsyncIterable<Buffer>;

export const CHUNK_BYTES = 1 << 20;
const LOCAL_HEADER = { signature: 0x04034b50, bytes: 30, nameLengthAt: 26, extraLengthAt: 28 };

async function* storedChunks({ diskPath, sizeBytes, zip }: SourceFile, chunkBytes: number): Chunks {
  const handle = await open(diskPath);
  try {
    let position = 0;
    if (zip) {
      const header = Buffer.alloc(LOCAL_HEADER.bytes);
      await handle.read(header, 0, header.length, zip.headerOffset);
      if (header.readUInt32LE(0) !== LOCAL_HEADER.signature) throw new Refusal('its zip entry is damaged');
      position = zip.headerOffset + header.length;
      position +=
        header.readUInt16LE(LOCAL_HEADER.nameLengthAt) + header.readUInt16LE(LOCAL_HEADER.extraLengthAt);
    } else if ((await handle.stat()).size !== sizeBytes) {
      throw new Refusal('the file has changed since it was found');
    }
    const end = position + (zip?.packedBytes ?? sizeBytes);
    while (position < end) {
      const chunk = Buffer.allocUnsafeSlow(Math.min(chunkBytes, end - position));
      const { bytesRead } = await handle.read(chunk, 0, chunk.length, position);
      if (bytesRead === 0) throw new Refusal('the file is truncated');
      position += bytesRead;
      yield chunk.subarray(0, bytesRead);
    }
  } finally {
    await handle.close();
  }
}

export function through(chunks: Chunks, transform: Transform): Chunks {
  // A failure on either side reaches whoever iterates the result.
  return pipeline(Readable.from(chunks, { objectMode: false }), transform, () => {});
}

export const zlibChunk = (bytes: number) => ({ chunkSize: Math.max(bytes, constants.Z_MIN_CHUNK) });

/** The file's content. Read to its end, a zip entry is checked against its size and checksum. */
export async function* fileChunks(file: SourceFile, chunkBytes = CHUNK_BYTES): Chunks {
  const { zip, sizeBytes } = file;
  const stored = storedChunks(file, chunkBytes);
  if (!zip) return yield* stored;
  let [length, checksum] = [0, 0];
  const options = zlibChunk(Math.min(chunkBytes, sizeBytes + 1));
  for await (const chunk of zip.deflated ? through(stored, createInflateRaw(options)) : stored) {
    length += chunk.length;
    if (length > sizeBytes) throw new Refusal('it unpacks to more than the size that its zip declares');
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (length !== sizeBytes || checksum !== zip.crc32) throw new Refusal('it fails the checksum of its zip');
}

/** The first `count` bytes, or all if there are fewer. */
export async function firstBytes(chunks: Chunks, count: number): Promise<Buffer> {
  const parts = [];
  let length = 0;
  for await (const chunk of chunks) {
    parts.push(chunk);
    length += chunk.length;
    if (length >= count) break;
  }
  return parts.length === 1 ? parts[0].subarray(0, count) : Buffer.concat(parts, Math.min(length, count));
}

export const readStart = (file: SourceFile, count: number): Promise<Buffer> =>
  firstBytes(fileChunks(file, Math.min(count, CHUNK_BYTES)), count);

export async function readWhole(file: SourceFile): Promise<Buffer> {
  let whole: Buffer | undefined;
  let length = 0;
  for await (const chunk of fileChunks(file)) {
    if (chunk.length === file.sizeBytes) whole = chunk;
    else length += chunk.copy((whole ??= Buffer.allocUnsafeSlow(file.sizeBytes)), length);
  }
  return whole ?? Buffer.alloc(0);
}
