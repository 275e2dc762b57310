import { deserialize } from 'node:v8';
import type { Timepoint, Volume } from '@/lib/domain/imaging/volume';
import { applyChanges, type MaskChange } from '@/lib/domain/masks/changes';
import type { MaskSet } from '@/lib/domain/masks/mask-set';
import { matchLesions, type MeasuredMasks } from '@/lib/domain/masks/match-lesions';
import { measureMasks } from '@/lib/domain/masks/measure';
import type { LesionMatch, Measurements } from '@/lib/domain/masks/measurements';
import { loadMasks } from '@/lib/formats/masks/load-masks';
import { decodeMasks, encodeMasks } from '@/lib/formats/masks/mask-file';
import { decodeRegistration } from '@/lib/formats/registration-file';
import type { BlobPlace } from '../storage/blob-store';
import { ScanStore } from '../storage/scan-store';
import { readVolume } from '../storage/stored-volume';
import type { MaskBundle } from './survey-task';

/** A mask set whose voxels are in the scan store. */
export interface StoredMasks {
  blobHash: string;
  measurements: Measurements;
  warnings: string[];
}

interface OnScan {
  store: BlobPlace;
  manifestHash: string;
}

export async function storeMasks(
  store: ScanStore,
  volume: Volume,
  masks: MaskSet,
  warnings: string[],
): Promise<StoredMasks> {
  const measurements = measureMasks(volume, masks);
  return { blobHash: await store.put([encodeMasks(masks)]), measurements, warnings };
}

export async function storeMaskFiles(
  input: OnScan & { bundle: Uint8Array; frameOfReferenceUid: string | null },
): Promise<StoredMasks> {
  const store = new ScanStore(input.store);
  const volume = await readVolume(store, input.manifestHash);
  const { files, fileNames, seriesUids } = deserialize(input.bundle) as MaskBundle;
  const target = { volume, seriesUids, frameOfReferenceUid: input.frameOfReferenceUid };
  const { masks, warnings } = await loadMasks(files, target, (path) => fileNames.get(path) ?? null);
  return storeMasks(store, volume, masks, warnings);
}

export async function storeCorrection(
  input: OnScan & { blobHash: string; warnings: string[]; changes: MaskChange[] },
): Promise<StoredMasks> {
  const store = new ScanStore(input.store);
  const masks = applyChanges(decodeMasks(await store.read(input.blobHash)), input.changes);
  return storeMasks(store, await readVolume(store, input.manifestHash), masks, input.warnings);
}

export async function matchStoredLesions(input: {
  store: BlobPlace;
  registrationHash: string;
  sets: Record<Timepoint, Pick<StoredMasks, 'blobHash' | 'measurements'>>;
}): Promise<LesionMatch[]> {
  const store = new ScanStore(input.store);
  const read = async (timepoint: Timepoint): Promise<MeasuredMasks> => ({
    masks: decodeMasks(await store.read(input.sets[timepoint].blobHash)),
    measurements: input.sets[timepoint].measurements,
  });
  const registration = decodeRegistration(await store.read(input.registrationHash));
  return matchLesions(await read('baseline'), await read('followup'), registration);
}
