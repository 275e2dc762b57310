import { errorFrom } from '@/lib/contracts/api-error';
import { requestFor } from '@/lib/contracts/endpoint';
import { modelsApi, type InstalledModel } from '@/lib/contracts/models';
import { matchesChecksum } from './deltamed-session';
import type { ReadPackageFile } from './paper-session';

const CACHE_PREFIX = 'deltaread.model.v1.';

/** Keeps one package, the last used. There is no cache on plain HTTP, or where the browser refuses one. */
async function openCache(id: string): Promise<Cache | null> {
  try {
    const stale = (await caches.keys()).filter(
      (key) => key.startsWith(CACHE_PREFIX) && key !== CACHE_PREFIX + id,
    );
    await Promise.all(stale.map((key) => caches.delete(key)));
    return await caches.open(CACHE_PREFIX + id);
  } catch {
    return null;
  }
}

/** Reads a package's files from the browser's cache or else the server, and checks them either way. */
export async function packageReader(
  { id, manifest }: InstalledModel,
  onRead: (bytes: number) => void,
): Promise<ReadPackageFile> {
  const cache = await openCache(id);
  return async (name) => {
    const { url } = requestFor(modelsApi.file, { modelId: id, name });
    const expected = manifest.files[name];
    const intact = async (reply?: Response): Promise<Uint8Array<ArrayBuffer> | null> => {
      const buffer = await reply?.arrayBuffer().catch(() => undefined);
      const bytes = buffer && new Uint8Array(buffer);
      return bytes?.length === expected.bytes && (await matchesChecksum(bytes, expected.sha256))
        ? bytes
        : null;
    };
    let bytes = await intact(await cache?.match(url));
    if (!bytes) {
      const reply = await fetch(url).catch(() => {
        throw new Error(`The model's ${name} could not be downloaded: the server cannot be reached.`);
      });
      if (!reply.ok) throw await errorFrom(reply);
      bytes = await intact(reply);
      if (!bytes)
        throw new Error(
          `The model's ${name} arrived damaged. If it does so again, ask your administrator to add the model anew.`,
        );
      // A full disk costs only another download.
      await cache?.put(url, new Response(bytes)).catch(console.warn);
    }
    onRead(bytes.length);
    return bytes;
  };
}
