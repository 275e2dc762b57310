import type { ScanManifest } from '@/lib/contracts/imaging';
import type { App } from '../app';
import type { Series } from './attributes';

/** Five for each of 200 readers, in a few megabytes. */
const MOST_KEPT = 1000;

/** By hash, so none is ever out of date. The one that was used longest ago comes first. */
const kept = new Map<string, Promise<ScanManifest>>();

export function manifestOf({ store }: App, { scan: { manifestHash } }: Series): Promise<ScanManifest> {
  const manifest =
    kept.get(manifestHash) ??
    store.manifest(manifestHash).catch((error: unknown) => {
      kept.delete(manifestHash);
      throw error;
    });
  kept.delete(manifestHash);
  kept.set(manifestHash, manifest);
  if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
  return manifest;
}
