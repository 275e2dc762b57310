import type { Auth } from '@/lib/server/auth/better-auth';
import { runHere, type RunTask } from '@/lib/server/jobs/tasks';
import { BlobStore, type BlobPlace } from '@/lib/server/storage/blob-store';

const registrations = new Map<string, { result: unknown; bytes: Buffer }>();
const passwordHashes = new Map<string, string>();

/** Runs tasks on the test's thread. Tests import the same few phantoms, and each pair is registered only once. */
export const runRemembering: RunTask = async (name, input, options) => {
  if (name !== 'registerStoredPair') return (await runHere(name, input, options)) as never;
  const { store: place, manifestHashes } = input as { store: BlobPlace; manifestHashes: object };
  const store = new BlobStore(place);
  const key = JSON.stringify(manifestHashes);
  const known = registrations.get(key);
  if (known) {
    await store.put([known.bytes]);
    return structuredClone(known.result) as never;
  }
  const result = await runHere(name, input, options);
  registrations.set(key, { result, bytes: await store.read((result as { hash: string }).hash) });
  return result as never;
};

/** Hashing is slow by design, and the tests make hundreds of accounts with one password. */
export function rememberHash(auth: Auth, known: string) {
  const { hashPassword } = auth;
  auth.hashPassword = async (password) => {
    if (password !== known) return hashPassword(password);
    if (!passwordHashes.has(password)) passwordHashes.set(password, await hashPassword(password));
    return passwordHashes.get(password)!;
  };
}
