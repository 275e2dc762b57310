import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { COHORT_LIMITS } from '@/lib/domain/cohort/cohort';
import { pathParts } from '@/lib/domain/cohort/scan-names';
import { InputError } from '@/lib/domain/input-error';
import { SYSTEM_FILE } from '@/lib/formats/scans/file-sorter';
import type { SourceFile } from '@/lib/formats/scans/files/source-file';
import { findScans, type FoundScan, type ScanSearch, type SkippedFile } from '@/lib/formats/scans/find-scans';
import { formatCount } from '@/lib/formats/scans/limits';
import { naming, SetAside, skippedFile } from '@/lib/formats/scans/refusal';
import type { Workspace } from './workspace';

const TABLE = /\.(csv|tsv|xlsx?|jsonl?|ndjson)$/i;
export const NOT_CHEST_LIST = /(^|\/)no_chest[^/]*\.txt$/i;

export interface CohortSource {
  /** On the server. With it, only the tables of the upload are used. */
  folder?: string;
  /** A relative one is an upload. */
  tables: string[];
  followLinks: boolean;
  /** What could not be fetched. */
  lost: SkippedFile[];
}

export interface CohortFiles extends ScanSearch {
  tables: SourceFile[];
}

type Line = { scan: FoundScan } | { skipped: SkippedFile } | { table: SourceFile };

export function checkLimit(count: number, limit: number, what: string): void {
  if (count > limit)
    throw new InputError(
      `An import may hold at most ${formatCount(limit)} ${what}. Import the cohort in parts.`,
    );
}

async function searchRoot(
  root: string,
  followLinks: boolean,
  onProgress: (fraction: number) => void,
): Promise<CohortFiles> {
  const claimed: SourceFile[] = [];
  const { scans, skipped } = await findScans(root, {
    followLinks,
    onProgress: (done, total) => onProgress(done / total),
    claim: (file) =>
      (TABLE.test(file.path) || NOT_CHEST_LIST.test(file.path)) &&
      !SYSTEM_FILE.test(file.path) &&
      claimed.push(file) > 0,
  });
  // dcm2niix writes a JSON file beside each volume.
  const stems = new Set(scans.map((scan) => pathParts(scan.path).join('/')));
  const isSidecar = (file: SourceFile): boolean =>
    stems.has(
      pathParts(file.path)
        .join('/')
        .replace(/\.json$/i, ''),
    );
  for (const file of claimed.filter(isSidecar))
    skipped.push(skippedFile(file.path, new SetAside('it describes the scan beside it, and is no table')));
  return { scans, skipped, tables: claimed.filter((file) => !isSidecar(file)) };
}

/** So that a folder's files have the same paths whether it is uploaded or named. */
async function underItsName(folder: string, files: CohortFiles): Promise<CohortFiles> {
  if (!(await stat(folder)).isDirectory()) return files;
  const name = path.basename(folder);
  const named = <Entry extends { path: string }>(entry: Entry): Entry => ({
    ...entry,
    path: entry.path === name ? name : `${name}/${entry.path}`,
  });
  return {
    scans: files.scans.map(named),
    skipped: files.skipped.map(named),
    tables: files.tables.map(named),
  };
}

async function search(
  uploads: string,
  source: CohortSource,
  onProgress: (fraction: number) => void,
): Promise<CohortFiles> {
  const { folder, followLinks } = source;
  const uploaded = existsSync(uploads)
    ? await searchRoot(uploads, false, onProgress)
    : { scans: [], skipped: [], tables: [] };
  const files: CohortFiles = folder
    ? await underItsName(folder, await searchRoot(folder, followLinks, onProgress))
    : uploaded;
  if (folder) files.tables.push(...uploaded.tables);
  for (const diskPath of source.tables.map((table) => path.resolve(uploads, table))) {
    if (files.tables.some((table) => table.diskPath === diskPath)) continue;
    const name = path.basename(diskPath);
    const { size } = await naming(name, () => stat(diskPath));
    const isTaken = files.tables.some((table) => table.path === name);
    files.tables.push({ path: isTaken ? diskPath : name, diskPath, sizeBytes: size });
  }
  checkLimit(files.scans.length, COHORT_LIMITS.scans, 'scans');
  checkLimit(files.tables.length, COHORT_LIMITS.tables, 'tables');
  return { ...files, skipped: [...source.lost, ...files.skipped] };
}

function* linesOf(workspace: Workspace, { scans, skipped, tables }: CohortFiles): Iterable<string> {
  const line = (entry: Line): string => `${workspace.toText(entry)}\n`;
  for (const scan of scans) yield line({ scan });
  for (const file of skipped) yield line({ skipped: file });
  for (const table of tables) yield line({ table });
}

export const searchKeyOf = (workspace: Workspace): string => workspace.keyOf('search.jsonl');

/** A disk is searched once. A change of options, or a restart, reads what was found. */
export async function findCohortFiles(
  workspace: Workspace,
  source: CohortSource,
  onProgress: (fraction: number) => void,
): Promise<CohortFiles> {
  const key = searchKeyOf(workspace);
  if (!(await workspace.has(key))) {
    const found = await search(workspace.uploads.folder, source, onProgress);
    await workspace.put(key, linesOf(workspace, found));
    return found;
  }
  const files: CohortFiles = { scans: [], skipped: [], tables: [] };
  for await (const text of createInterface({ input: Readable.from(workspace.files.stream(key)) })) {
    const line = workspace.fromText<Line>(text);
    if ('scan' in line) files.scans.push(line.scan);
    else if ('table' in line) files.tables.push(line.table);
    else files.skipped.push(line.skipped);
  }
  return files;
}
