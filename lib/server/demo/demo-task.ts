import { ABDOMEN_OFFSET_MM, generateDemoAbdomen } from '@/lib/domain/demo/abdomen/demo-abdomen';
import { generateDemoScan } from '@/lib/domain/demo/demo-case';
import type { Scan } from '@/lib/domain/imaging/scan';
import { scale } from '@/lib/domain/imaging/vector';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { MaskKind } from '@/lib/domain/masks/mask-set';
import { translationRegistration, type RegistrationQuality } from '@/lib/domain/registration/registration';
import { encodeRegistration } from '@/lib/formats/registration-file';
import type { StoredScan } from '../cases/save-case';
import { storeMasks, type StoredMasks } from '../masks/mask-tasks';
import type { BlobPlace } from '../storage/blob-store';
import { ScanStore } from '../storage/scan-store';
import { writeVolume } from '../storage/stored-volume';

async function storeScan(store: ScanStore, { volume, facts }: Scan): Promise<StoredScan> {
  const manifestHash = await writeVolume(store, volume, () => {});
  return { manifestHash, grid: volume.grid, facts, sourceSha256: null, importerVersion: 0 };
}

export async function storeDemoScans(input: {
  store: BlobPlace;
  index: number;
}): Promise<Record<Timepoint, StoredScan>> {
  const stored = (timepoint: Timepoint): Promise<StoredScan> =>
    storeScan(new ScanStore(input.store), generateDemoScan(input.index, timepoint));
  return { baseline: await stored('baseline'), followup: await stored('followup') };
}

export interface StoredAbdomen {
  visits: Record<Timepoint, { scan: StoredScan; masks: Record<MaskKind, StoredMasks> }>;
  registration: { hash: string; quality: RegistrationQuality };
}

/** Its registration is the known motion of the table, so that its questions of change need not wait for a job. */
export async function storeDemoAbdomen(input: { store: BlobPlace }): Promise<StoredAbdomen> {
  const store = new ScanStore(input.store);
  async function visit(timepoint: Timepoint): Promise<StoredAbdomen['visits'][Timepoint]> {
    const { scan, masks } = generateDemoAbdomen(timepoint);
    const stored = (kind: MaskKind): Promise<StoredMasks> => storeMasks(store, scan.volume, masks[kind], []);
    return {
      scan: await storeScan(store, scan),
      masks: { reference: await stored('reference'), predicted: await stored('predicted') },
    };
  }
  const registration = translationRegistration(ABDOMEN_OFFSET_MM);
  return {
    visits: { baseline: await visit('baseline'), followup: await visit('followup') },
    registration: {
      hash: await store.put([encodeRegistration(registration)]),
      quality: { ...registration.quality, centreShiftMm: scale(ABDOMEN_OFFSET_MM, -1) },
    },
  };
}
