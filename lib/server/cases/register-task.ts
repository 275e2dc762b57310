import type { Timepoint } from '@/lib/domain/imaging/volume';
import { register } from '@/lib/domain/registration/register';
import type { RegistrationQuality } from '@/lib/domain/registration/registration';
import { encodeRegistration } from '@/lib/formats/registration-file';
import type { BlobPlace } from '../storage/blob-store';
import { ScanStore } from '../storage/scan-store';
import { readVolume } from '../storage/stored-volume';

export async function registerStoredPair(input: {
  store: BlobPlace;
  manifestHashes: Record<Timepoint, string>;
}): Promise<{ hash: string; quality: RegistrationQuality }> {
  const store = new ScanStore(input.store);
  const { baseline, followup } = input.manifestHashes;
  const registration = register(await readVolume(store, baseline), await readVolume(store, followup));
  return { hash: await store.put([encodeRegistration(registration)]), quality: registration.quality };
}
