import { createHash } from 'node:crypto';
import { parseWhole } from './parse-dicom';
import { placeKey, type DicomSlice } from './read-slices';
import { groupBy } from './split-series';
import { TAG } from './tags';

async function pixelDigest({ file }: DicomSlice): Promise<string> {
  const { dataSet } = await parseWhole(file);
  const { dataOffset, length } = dataSet.elements[TAG.pixelData];
  return createHash('sha256')
    .update(dataSet.byteArray.subarray(dataOffset, dataOffset + length))
    .digest('hex');
}

async function haveSamePixels(groups: DicomSlice[][]): Promise<boolean> {
  for (const [first, ...others] of groups.filter((group) => group.length > 1)) {
    try {
      const digest = await pixelDigest(first);
      for (const other of others) if ((await pixelDigest(other)) !== digest) return false;
    } catch {
      // Loading will name the damaged file.
      return false;
    }
  }
  return true;
}

/**
 * Counts each image once, preferring a lossless copy. A copy has the same UID and position; or, where an
 * export gave it a new UID, the same attributes and pixels.
 */
export async function dropDuplicates(
  slices: DicomSlice[],
): Promise<{ kept: DicomSlice[]; copies: DicomSlice[] }> {
  const firsts = (groups: DicomSlice[][]) =>
    groups.map((group) => group.find(({ lossy }) => !lossy) ?? group[0]);
  const byUid = firsts(
    groupBy(slices, (slice) => (slice.sopUid ? JSON.stringify([slice.sopUid, placeKey(slice)]) : slice)),
  );
  const alike = groupBy(byUid, (slice) => JSON.stringify([placeKey(slice), slice.acquisition]));
  const kept = new Set((await haveSamePixels(alike)) ? firsts(alike) : byUid);
  return { kept: [...kept], copies: slices.filter((slice) => !kept.has(slice)) };
}
