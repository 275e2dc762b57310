import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { withoutIdentifiers } from '@/lib/domain/cohort/deidentify';
import { looksLikeHead } from '@/lib/domain/cohort/head-scan';
import type { Volume } from '@/lib/domain/imaging/volume';
import type { FoundScan } from '@/lib/formats/scans/found-scan';
import { IMPORTER_VERSION, loadScan } from '@/lib/formats/scans/load-scan';
import { middleOf } from '@/lib/formats/scans/middle-slice';
import type { StoredScan } from '../cases/save-exam';
import { ScanStore } from '../storage/scan-store';
import { writeVolume } from '../storage/stored-volume';

export interface KnownVersion {
  manifestHash: string;
  pixelsHash: string | null;
  grid: unknown;
}

export interface StoreOutcome {
  scan: StoredScan;
  /** Its frames were written to the folder, and are yet to be taken from there. */
  written: boolean;
  warnings: string[];
}

function hashVoxels({ grid, hu }: Volume): string {
  const hash = createHash('sha256');
  const area = grid.size[0] * grid.size[1];
  for (let at = 0; at < hu.length; at += area) hash.update(hu.subarray(at, at + area));
  return hash.digest('hex');
}

/** Loads a scan, keeps what the allow-list allows, and writes its frames unless a known version has them. */
export async function storeScan(
  found: FoundScan,
  storeFolder: string,
  known: KnownVersion[],
  onProgress: (fraction: number) => void,
): Promise<StoreOutcome> {
  const { volume, facts, sourceSha256 } = await loadScan(found);
  const { grid } = volume;
  const pixelsHash = hashVoxels(volume);
  const same = known.find(
    (version) => version.pixelsHash === pixelsHash && isDeepStrictEqual(version.grid, grid),
  );
  const { studyUid, seriesUid, frameOfReferenceUid, sopUids } = found.identity;
  return {
    scan: {
      manifestHash: same?.manifestHash ?? (await writeVolume(new ScanStore(storeFolder), volume, onProgress)),
      pixelsHash,
      grid,
      facts: withoutIdentifiers(facts, found.identity),
      sourceSha256,
      importerVersion: IMPORTER_VERSION,
      source: { path: found.path, foundId: found.id, studyUid, seriesUid, frameOfReferenceUid, sopUids },
    },
    written: !same,
    warnings: [...facts.warnings, ...(looksLikeHead(middleOf(volume)) ? ['It looks like a head.'] : [])],
  };
}
