import { readFile } from 'node:fs/promises';
import type { Scan } from '@/lib/domain/imaging/scan';
import { InputError } from '@/lib/domain/input-error';
import { chooseScan, list, skippedLine } from '../scans/choose-scan';
import { loadScan } from '../scans/load-scan';
import { naming } from '../scans/refusal';
import { findMasks } from './find-masks';
import { readLabelNames } from './label-names';
import { loadMasks, type LoadedMasks } from './load-masks';

export interface MaskOptions {
  /** Which scan, where the path holds several. */
  scanId?: string;
  /** A table of the label map's names. */
  labelsPath?: string;
}

/** A scan with its masks on its grid. The paths are trusted, so their links are followed. */
export async function readScanAndMasks(
  scanPath: string,
  masksPath: string,
  { scanId, labelsPath }: MaskOptions = {},
): Promise<LoadedMasks & { scan: Scan }> {
  const { files, damaged } = await findMasks(masksPath, true);
  if (damaged.length > 0)
    throw new InputError(`${masksPath} holds files that cannot be read:${list(damaged.map(skippedLine))}`);
  if (files.length === 0) throw new InputError(`${masksPath} holds no label map, mask or DICOM SEG.`);
  const table =
    labelsPath && (await readLabelNames(await naming(labelsPath, () => readFile(labelsPath)), labelsPath));
  const claim = ({ path }: { path: string }): boolean =>
    /(^|\/)(segmentations\/|combined_labels\.)/.test(path);
  const { found } = await chooseScan(scanPath, { scanId, followLinks: true, claim });
  const { volume, facts } = await loadScan(found);
  const { seriesUid, frameOfReferenceUid } = found.identity;
  const loaded = await loadMasks(
    files.map((file) => (table && file.format === 'volume' ? { ...file, table } : file)),
    { volume, seriesUids: seriesUid ? [seriesUid] : [], frameOfReferenceUid },
  );
  return { ...loaded, scan: { volume, facts } };
}
