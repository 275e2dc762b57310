import type { z } from 'zod';

/** Merely touching localStorage throws where a policy forbids it. */
export function browserStorage(): Storage | null {
  try {
    return window.localStorage;
  } catch {
    return null;
  }
}

const PREFIX = 'deltaread.';

export function recall<Value>(key: string, schema: z.ZodType<Value>): Value | null {
  try {
    return schema.parse(JSON.parse(browserStorage()?.getItem(PREFIX + key) ?? ''));
  } catch {
    return null;
  }
}

/** The keys whose latest value the storage did not take. */
const refused = new Set<string>();
export const wasRefused = (key: string): boolean => refused.has(key);

/** False where the storage is full or forbidden. Signing out forgets it, unless drafts.ts knows it as work. */
export function remember(key: string, value: unknown): boolean {
  refused.add(key);
  try {
    const storage = browserStorage();
    storage?.setItem(PREFIX + key, JSON.stringify(value));
    if (storage) refused.delete(key);
    return storage !== null;
  } catch {
    return false;
  }
}

export function forget(key: string): void {
  refused.delete(key);
  browserStorage()?.removeItem(PREFIX + key);
}

export const rememberedKeys = (): string[] =>
  Object.keys(browserStorage() ?? {}).flatMap((key) =>
    key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
  );
