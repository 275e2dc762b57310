import { InputError } from '@/lib/domain/input-error';
import type { App } from '../app';
import { audit } from '../audit';
import { referencedBlobs } from '../withdrawal/referenced-blobs';
import { severalAtOnce } from './at-once';
import { refuseIfBusy } from './at-rest';
import type { StoredBlob } from './blob-store';

export interface Pruned {
  files: number;
  bytes: number;
  removed: boolean;
}

async function strayBlobs({ prisma, store }: App): Promise<StoredBlob[]> {
  const { hashes, unreadManifests } = await referencedBlobs(prisma, store);
  if (unreadManifests.length > 0)
    throw new InputError(
      `Scans whose manifest cannot be read: ${unreadManifests.length}. Their slices would be taken for strays, so nothing was removed. Run \`deltaread doctor\`.`,
    );
  // A rolling backup may still need these, and a withdrawal reaches them.
  for (const { hash } of await prisma.replacedRegistration.findMany()) hashes.add(hash);
  const strays = [];
  for await (const blob of store.list()) if (!hashes.has(blob.hash)) strays.push(blob);
  return strays;
}

/** Counts, or removes, the scans, masks and registrations that no row refers to, as after a restore in place. */
export async function pruneStore(app: App, { remove }: { remove: boolean }): Promise<Pruned> {
  await refuseIfBusy(app);
  const strays = await strayBlobs(app);
  const found = { files: strays.length, bytes: strays.reduce((sum, { bytes }) => sum + bytes, 0) };
  if (remove && strays.length > 0) {
    await refuseIfBusy(app);
    await audit(app.prisma, null, {
      action: 'store.prune',
      subjectId: 'scans',
      studyId: null,
      detail: found,
    });
    await severalAtOnce(strays, ({ hash }) => app.store.remove(hash));
  }
  return { ...found, removed: remove };
}
