import { stat } from 'node:fs/promises';
import path from 'node:path';
import { isInputError } from '@/lib/domain/input-error';
import { hasDicomMagic, mayBeBareDicom, parseHeader } from '../scans/dicom/parse-dicom';
import { code, TAG } from '../scans/dicom/tags';
import { START_BYTES, SYSTEM_FILE } from '../scans/file-sorter';
import { findNeighbour } from '../scans/files/find-neighbour';
import { checkFileCount, listFolder } from '../scans/files/list-folder';
import { listZip, looksLikeZip } from '../scans/files/list-zip';
import { readStart, readWhole, type SourceFile } from '../scans/files/source-file';
import type { SkippedFile, VolumeSource } from '../scans/found-scan';
import { naming, Refusal, skippedFile } from '../scans/refusal';
import { describeVolume } from '../scans/volume-file/describe-volume';
import { findVolume } from '../scans/volume-file/find-volume';
import type { Grid } from '@/lib/domain/imaging/grid';
import { readLabelNames, type LabelNames } from './label-names';
import { segReferences, type SegReferences } from './read-seg';

/** A file that may hold masks, by its header. A scan in NIfTI shows what it is only by its voxels. */
export type MaskFile = { path: string } & (
  | { format: 'volume'; source: VolumeSource; grid: Grid; table: LabelNames | null }
  | { format: 'seg'; file: SourceFile; references: SegReferences }
);

export interface MaskSearch {
  files: MaskFile[];
  /** Files that should be masks or their names, and cannot be read. */
  damaged: SkippedFile[];
}

const TABLE = /\.(csv|tsv|txt|json|xlsx|label)$/i;
const LABEL_TABLE = /(label|class|name|dataset)[^/]*$/i;
const MASK_NAME = /\.(nii|nii\.gz|mha|mhd|nrrd|nhdr|zip|dcm)$/i;
const MOST_TABLE_BYTES = 2 ** 20;

async function listRoot(
  root: string,
  followLinks: boolean,
): Promise<{ files: SourceFile[]; skipped: SkippedFile[] }> {
  const stats = await stat(root);
  if (stats.isDirectory()) return listFolder(root, followLinks);
  if (!stats.isFile()) throw new Refusal('it is not a regular file');
  return { files: [{ path: path.basename(root), diskPath: root, sizeBytes: stats.size }], skipped: [] };
}

async function maskFileOf(
  file: SourceFile,
  start: Buffer,
  inZips: Map<string, SourceFile>,
): Promise<MaskFile | null> {
  if (hasDicomMagic(start) || mayBeBareDicom(start)) {
    const { dataSet, complete } = await parseHeader(file, start);
    if (dataSet && code(dataSet, TAG.modality) !== 'SEG') return null;
    if (!dataSet || !complete) throw new Refusal('the file is truncated or damaged');
    return { path: file.path, format: 'seg', file, references: segReferences(dataSet) };
  }
  const source = await findVolume(file, start, (name) => findNeighbour(file, name, inZips));
  if (source)
    return {
      path: file.path,
      format: 'volume',
      source,
      grid: describeVolume(file.path, source).grid,
      table: null,
    };
  if (MASK_NAME.test(file.path))
    throw new Refusal('the file is truncated or damaged: its content is not what its name says');
  return null;
}

const foldersAbove = (file: string): string[] =>
  file.split('/').map((_, at, parts) => parts.slice(0, parts.length - 1 - at).join('/'));

/** The masks in a file, a folder tree or a zip. Each label map takes the table of names that lies nearest above it. */
export async function findMasks(root: string, followLinks: boolean): Promise<MaskSearch> {
  const { files: all, skipped } = await naming(root, () => listRoot(path.resolve(root), followLinks));
  const inZips = new Map<string, SourceFile>();
  const tables = new Map<string, LabelNames>();
  const found: MaskFile[] = [];
  const damaged = skipped.filter((file) => file.damaged);
  for (const file of all) {
    if (SYSTEM_FILE.test(file.path)) continue;
    try {
      if (TABLE.test(file.path)) {
        const [folder] = foldersAbove(file.path);
        if (file.sizeBytes > MOST_TABLE_BYTES || !LABEL_TABLE.test(file.path)) continue;
        // A table of something else is no fault; labels that stay without names are reported.
        const names = await readLabelNames(await readWhole(file), file.path).catch((error: unknown) => {
          if (!isInputError(error)) throw error;
        });
        if (names && !tables.has(folder)) tables.set(folder, names);
        continue;
      }
      const start = await readStart(file, START_BYTES);
      if (!hasDicomMagic(start) && looksLikeZip(start) && !file.zip) {
        const listed = await listZip(file);
        for (const entry of listed.files) {
          all.push(entry);
          inZips.set(entry.path, entry);
        }
        for (const entry of listed.skipped) damaged.push(entry);
        checkFileCount(root, all.length);
        continue;
      }
      const mask = await maskFileOf(file, start, inZips);
      if (mask) found.push(mask);
    } catch (error) {
      damaged.push(skippedFile(file.path, error));
    }
  }
  // AbdomenAtlas keeps the scan and a merged copy of the masks beside the folder that holds them.
  const atlasCases = new Set(found.map((file) => /^(.*?)\/?segmentations\/[^/]+$/.exec(file.path)?.[1]));
  const isBesideMasks = (file: { path: string }): boolean =>
    atlasCases.has(foldersAbove(file.path)[0]) && /(^|\/)(ct|combined_labels)\.nii(\.gz)?$/.test(file.path);
  const files = found
    .filter((file) => !isBesideMasks(file))
    .map((file) => {
      const table = foldersAbove(file.path).flatMap((folder) => tables.get(folder) ?? [])[0];
      return file.format === 'volume' && table ? { ...file, table } : file;
    });
  return { files, damaged: damaged.filter((file) => !isBesideMasks(file)) };
}
