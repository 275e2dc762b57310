import { generateDemoScan } from '@/lib/domain/demo/demo-case';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { StoredScan } from '../cases/save-case';
import { ScanStore } from '../storage/scan-store';
import { writeVolume } from '../storage/stored-volume';

export async function storeDemoScans(input: {
  storeFolder: string;
  index: number;
}): Promise<Record<Timepoint, StoredScan>> {
  const store = new ScanStore(input.storeFolder);
  async function stored(timepoint: Timepoint): Promise<StoredScan> {
    const { volume, facts } = generateDemoScan(input.index, timepoint);
    const manifestHash = await writeVolume(store, volume, () => {});
    return { manifestHash, grid: volume.grid, facts, sourceSha256: null, importerVersion: 0 };
  }
  return { baseline: await stored('baseline'), followup: await stored('followup') };
}
