import { appendFile, mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { looksLikeHead } from '@/lib/domain/cohort/head-scan';
import { isInputError } from '@/lib/domain/input-error';
import { scanId, type FoundScan, type ScanSearch } from '@/lib/formats/scans/found-scan';
import { loadMiddleSlice } from '@/lib/formats/scans/middle-slice';
import { thumbnailPng } from '@/lib/formats/scans/thumbnail';
import { unlessAbsent } from '../../storage/file-store';
import { Workspace, type WorkPlace } from './workspace';

/** Half of a compressed volume is unpacked to reach its middle. Past this many, the preview would wait too long. */
export const MOST_VOLUMES_SEEN = 500;

type Look = { kind: 'head' | 'mask' | 'other' } | { kind: 'damaged'; reason: string };

async function lookAt(workspace: Workspace, found: FoundScan): Promise<Look> {
  try {
    const slice = await loadMiddleSlice(found);
    await workspace.put(workspace.thumbnailKey(found.id), [thumbnailPng(slice)]);
    if (found.source.format !== 'dicom' && slice.hu.every((value) => value >= 0 && value < 256))
      return { kind: 'mask' };
    return { kind: !found.facts.spacingUnknown && looksLikeHead(slice) ? 'head' : 'other' };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { kind: 'damaged', reason: error.message };
  }
}

/** For a scan that the analysis did not look at. */
export async function drawThumbnail(input: { work: WorkPlace; scanId: string }): Promise<void> {
  const workspace = new Workspace(input.work);
  await lookAt(workspace, await workspace.fetchScan(input.scanId));
}

/** Draws the scans' thumbnails, sets aside masks and what proves damaged, and gives the ids of heads. */
export async function lookAtScans(
  workspace: Workspace,
  search: ScanSearch,
  onProgress: (fraction: number) => void,
): Promise<Set<string>> {
  // It stays on this machine's disk. A process that lacks it only looks again.
  const log = workspace.files.localPath(workspace.keyOf('looks.jsonl'));
  await mkdir(path.dirname(log), { recursive: true });
  // A stop may have cut a line short.
  const lines = (await readFile(log, 'utf8').catch(unlessAbsent))
    ?.split('\n')
    .filter((line) => line.endsWith('"}]'));
  const looks = new Map<string, Look>(lines?.map((line) => JSON.parse(line)));
  const heads = new Set<string>();
  const kept: FoundScan[] = [];
  let volumes = 0;
  for (const [n, found] of search.scans.entries()) {
    const { source } = found;
    // A metadata table can change how a scan looks.
    const key = scanId([found.id, found.grid, 'tableRescale' in source && source.tableRescale]);
    let look = looks.get(key);
    if ((source.format === 'dicom' || ++volumes <= MOST_VOLUMES_SEEN) && !look) {
      look = await lookAt(workspace, found);
      await appendFile(log, `\n${JSON.stringify([key, look])}`);
    }
    if (look?.kind === 'head') heads.add(found.id);
    if (look?.kind === 'damaged')
      search.skipped.push({ path: found.path, reason: look.reason, damaged: true });
    else if (look?.kind === 'mask') {
      const reason = 'Its values, all from 0 to 255, cannot be Hounsfield units; it is probably a mask.';
      search.skipped.push({ path: found.path, reason, damaged: false });
    } else kept.push(found);
    onProgress((n + 1) / search.scans.length);
  }
  search.scans = kept;
  return heads;
}
