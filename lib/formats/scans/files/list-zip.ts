import path from 'node:path';
import yauzl from 'yauzl';
import type { SkippedFile } from '../found-scan';
import { formatCount, MAX_DEFLATE_RATIO, SCAN_LIMITS } from '../limits';
import { Refusal, skippedFile } from '../refusal';
import type { SourceFile } from './source-file';

const [STORED, DEFLATED] = [0, 8];

export const looksLikeZip = (start: Buffer): boolean =>
  ['PK\x03\x04', 'PK\x05\x06'].includes(start.toString('latin1', 0, 4));

function checkEntry(entry: yauzl.Entry, name: string): void {
  if (yauzl.validateFileName(name) !== null) throw new Refusal('its path leaves the zip');
  if (entry.isEncrypted()) throw new Refusal('it is encrypted; unpack the zip with its password first');
  if (![STORED, DEFLATED].includes(entry.compressionMethod)) {
    throw new Refusal(
      `its zip compression method (${entry.compressionMethod}) is not supported; unpack it first`,
    );
  }
  if (entry.uncompressedSize > SCAN_LIMITS.zipEntryBytes) {
    throw new Refusal(`it unpacks to more than the limit of ${formatCount(SCAN_LIMITS.zipEntryBytes)} bytes`);
  }
  if (entry.uncompressedSize > entry.compressedSize * MAX_DEFLATE_RATIO) {
    throw new Refusal('its zip declares an impossible size for it');
  }
}

async function readDirectory(archive: SourceFile): Promise<yauzl.Entry[]> {
  let zip: yauzl.ZipFile | undefined;
  try {
    // Names are decoded later, so that one bad name does not cost the other entries.
    zip = await yauzl.openPromise(archive.diskPath, { decodeStrings: false, autoClose: false });
    if (zip.entryCount > SCAN_LIMITS.files) {
      throw new Refusal(`the zip holds more than the limit of ${formatCount(SCAN_LIMITS.files)} files`);
    }
    const entries = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    return entries;
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal('the zip is truncated or damaged');
  } finally {
    zip?.close();
  }
}

/** Reads the zip's directory only; nothing is unpacked. */
export async function listZip(archive: SourceFile): Promise<{ files: SourceFile[]; skipped: SkippedFile[] }> {
  const entries = await readDirectory(archive);
  if (entries.reduce((sum, entry) => sum + entry.compressedSize, 0) > archive.sizeBytes) {
    throw new Refusal('the entries of the zip overlap, as in a zip bomb');
  }
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > SCAN_LIMITS.zipUnpackedBytes) {
    throw new Refusal(
      `the zip unpacks to more than the limit of ${formatCount(SCAN_LIMITS.zipUnpackedBytes)} bytes`,
    );
  }
  const files: SourceFile[] = [];
  const skipped: SkippedFile[] = [];
  for (const entry of entries) {
    const name = yauzl.getFileNameLowLevel(
      entry.generalPurposeBitFlag,
      entry.fileNameRaw,
      entry.extraFields,
      false,
    );
    if (name.endsWith('/')) continue;
    try {
      checkEntry(entry, name);
      files.push({
        path: path.posix.join(archive.path, name),
        diskPath: archive.diskPath,
        sizeBytes: entry.uncompressedSize,
        zip: {
          headerOffset: entry.relativeOffsetOfLocalHeader,
          packedBytes: entry.compressedSize,
          deflated: entry.compressionMethod === DEFLATED,
          crc32: entry.crc32,
        },
      });
    } catch (error) {
      skipped.push(skippedFile(`${archive.path}/${name}`, error));
    }
  }
  return { files: files.sort((a, b) => (a.path < b.path ? -1 : 1)), skipped };
}
