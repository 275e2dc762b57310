import { existsSync } from 'node:fs';
import { centreMm } from '@/lib/domain/imaging/grid';
import type { Scan } from '@/lib/domain/imaging/scan';
import { subtract } from '@/lib/domain/imaging/vector';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { translationRegistration, type RegistrationQuality } from '@/lib/domain/registration/registration';
import { encodeRegistration } from '@/lib/formats/registration-file';
import { readScan } from '@/lib/formats/scans/read-scan';
import type { ScanStore } from '@/lib/server/storage/scan-store';
import { writeVolume } from '@/lib/server/storage/stored-volume';
import { realData } from '@/lib/testing/optional';
import type { FrameBytes } from './load-reader';
import type { StoredPair } from './load-rows';
import { benchScan } from './viewer-scans';

const MADE_SLICES = 40;

export const hasLiverPair = (): boolean => existsSync(realData('liver-pair'));

/** Real slices of 512×512 where the public test data is present, and else drawn ones with CT's noise. */
export const fullSizeScan = async (timepoint: Timepoint): Promise<Scan> =>
  hasLiverPair()
    ? readScan(realData('liver-pair', `${timepoint}.zip`))
    : benchScan(timepoint, [512, 512, MADE_SLICES]);

export async function storePair(
  store: ScanStore,
  scanAt: (timepoint: Timepoint) => Scan | Promise<Scan>,
): Promise<StoredPair & { frameBytes: FrameBytes }> {
  async function stored(timepoint: Timepoint) {
    const { volume, facts } = await scanAt(timepoint);
    const manifestHash = await writeVolume(store, volume, () => {});
    const { frameEnds } = await store.manifest(manifestHash);
    const sizes = frameEnds.map((end, k) => end - (frameEnds[k - 1] ?? 0));
    return { manifestHash, grid: volume.grid, facts, sizes };
  }
  const [baseline, followup] = [await stored('baseline'), await stored('followup')];
  const quality: RegistrationQuality = { score: 0, grade: 'poor', reason: 'Only the centres are aligned.' };
  const offsetMm = subtract(centreMm(followup.grid), centreMm(baseline.grid));
  return {
    scans: { baseline, followup },
    registrationHash: await store.put([encodeRegistration(translationRegistration(offsetMm, quality))]),
    registrationQuality: quality,
    isDicom: true,
    frameBytes: { baseline: baseline.sizes, followup: followup.sizes },
  };
}
