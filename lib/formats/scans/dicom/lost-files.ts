import path from 'node:path';
import { planStack } from '@/lib/domain/imaging/slice-stack';
import type { FoundScan } from '../found-scan';
import { Refusal } from '../refusal';
import { placeKey, type DicomSlice } from './read-slices';

/** A file that may hold CT slices and cannot be read, with as much as its header still tells. */
export interface LostFile {
  path: string;
  seriesUid: string | null;
  slices: DicomSlice[];
}

export const folderOf = (file: { path: string }): string => path.posix.dirname(file.path);

/**
 * Refuses a series that a lost file belongs to, unless the series has an intact copy of it. A file that no
 * longer names its series is laid to the only one in its folder, or to one with a gap; the others are warned.
 */
export function checkWhole(
  slices: DicomSlice[],
  scans: FoundScan[],
  lost: LostFile[],
  seriesInFolder: Map<string, number>,
): void {
  if (lost.length === 0) return;
  const { seriesUid, seriesNumber } = slices[0].series.identity;
  const stacks = scans.flatMap(({ source }) => (source.format === 'dicom' ? [source.stack] : []));
  const places = new Set(slices.map(placeKey));
  const hasCopy = (slice: DicomSlice) =>
    places.has(placeKey(slice)) &&
    stacks.every(({ positionsMm }) => positionsMm.some((at) => String(at) === String(slice.positionMm)));
  const isMember = (file: LostFile) =>
    file.seriesUid !== null &&
    file.seriesUid === seriesUid &&
    !(file.slices.length > 0 && file.slices.every(hasCopy));

  const folders = new Set(slices.map(({ file }) => folderOf(file)));
  const nearby = lost.filter((file) => file.seriesUid === null && folders.has(folderOf(file)));
  const hasGap = nearby.length > 0 && stacks.some((stack) => planStack(stack).spacing.holes.length > 0);
  const member =
    lost.find(isMember) ?? nearby.find((file) => hasGap || seriesInFolder.get(folderOf(file)) === 1);
  if (member) {
    const name = seriesNumber === null ? 'the series' : `series ${seriesNumber}`;
    throw new Refusal(`${name} is refused, because its file ${member.path} cannot be read`);
  }
  for (const { facts } of nearby.length > 0 ? scans : []) {
    facts.warnings.push('A damaged file in the same folder may be the first or last slice of this scan.');
  }
}
