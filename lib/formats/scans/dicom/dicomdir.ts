import path from 'node:path';
import type { SourceFile } from '../files/source-file';
import { Refusal } from '../refusal';
import { parseHeader } from './parse-dicom';
import { code, TAG } from './tags';

export const DICOMDIR_CLASS = '1.2.840.10008.1.3.10';

export interface ListedFile {
  path: string;
  seriesUid: string | null;
}

/** Discs are mounted in either case, and some add a version to each name. */
export const discName = (filePath: string): string => filePath.toUpperCase().replace(/\.?(;1)?$/, '');

/** The files that a DICOMDIR lists. They are only ever looked up among those found, never opened by this name. */
export async function readDicomdir(file: SourceFile, start: Buffer): Promise<ListedFile[]> {
  const { dataSet, complete } = await parseHeader(file, start);
  if (!dataSet || !complete) throw new Refusal('the DICOMDIR is truncated or damaged');
  let seriesUid: string | null = null;
  return (dataSet.elements[TAG.directoryRecords]?.items ?? []).flatMap(({ dataSet: record }) => {
    if (!record) return [];
    seriesUid = code(record, TAG.seriesUid) ?? seriesUid;
    const name = code(record, TAG.referencedFile)?.replaceAll('\\', '/');
    return name ? [{ path: path.posix.join(path.posix.dirname(file.path), name), seriesUid }] : [];
  });
}
