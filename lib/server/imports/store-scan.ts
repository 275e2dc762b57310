import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { withoutIdentifiers } from '@/lib/domain/cohort/deidentify';
import { looksLikeHead } from '@/lib/domain/cohort/head-scan';
import type { Grid } from '@/lib/domain/imaging/grid';
import type { FoundScan } from '@/lib/formats/scans/found-scan';
import { IMPORTER_VERSION, streamScan } from '@/lib/formats/scans/load-scan';
import type { StoredScan } from '../cases/save-exam';
import type { BlobPlace } from '../storage/blob-store';
import { ScanStore } from '../storage/scan-store';
import { writeSlices } from '../storage/stored-volume';

export interface KnownVersion {
  manifestHash: string;
  pixelsHash: string | null;
  grid: unknown;
}

export interface StoreOutcome {
  scan: StoredScan;
  /** Its frames were written to the import's staging, and are yet to be taken from there. */
  written: boolean;
  warnings: string[];
}

/** Passes a scan's slices to `take`, and notes what they show on the way. */
async function readThrough<Result>(
  found: FoundScan,
  take: (grid: Grid, slices: AsyncIterable<Int16Array>) => Promise<Result>,
) {
  const { grid, slices, finish } = await streamScan(found);
  const [columns, rows, count] = grid.size;
  const hash = createHash('sha256');
  let isHead = false;
  async function* seen(): AsyncIterable<Int16Array> {
    let k = 0;
    for await (const hu of slices) {
      hash.update(hu);
      if (k++ === count >> 1)
        isHead = looksLikeHead({ hu, columns, rows, pixelMm: [grid.spacingMm[0], grid.spacingMm[1]] });
      yield hu;
    }
  }
  const result = await take(grid, seen());
  return { result, grid, pixelsHash: hash.digest('hex'), isHead, ...finish() };
}

async function drain(_: Grid, slices: AsyncIterable<Int16Array>): Promise<void> {
  for await (const slice of slices) void slice;
}

/** Reads a scan, keeps what the allow-list allows, and writes its frames unless a known version has them. */
export async function storeScan(
  found: FoundScan,
  staged: BlobPlace,
  known: KnownVersion[],
  onProgress: (fraction: number) => void,
): Promise<StoreOutcome> {
  const first = known.length > 0 ? await readThrough(found, drain) : null;
  const same = known.find(
    (version) => version.pixelsHash === first?.pixelsHash && isDeepStrictEqual(version.grid, first.grid),
  );
  const {
    result: manifestHash,
    grid,
    pixelsHash,
    isHead,
    facts,
    sourceSha256,
  } = first && same
    ? { ...first, result: same.manifestHash }
    : await readThrough(found, (...scan) => writeSlices(new ScanStore(staged), ...scan, onProgress));
  const { studyUid, seriesUid, frameOfReferenceUid, sopUids } = found.identity;
  return {
    scan: {
      manifestHash,
      pixelsHash,
      grid,
      facts: withoutIdentifiers(facts, found.identity),
      sourceSha256,
      importerVersion: IMPORTER_VERSION,
      source: { path: found.path, foundId: found.id, studyUid, seriesUid, frameOfReferenceUid, sopUids },
    },
    written: !same,
    warnings: [...facts.warnings, ...(isHead ? ['It looks like a head.'] : [])],
  };
}
