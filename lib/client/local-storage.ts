import type { z } from 'zod';

/** Merely touching localStorage throws where a policy forbids it. */
export function browserStorage(): Storage | null {
  try {
    return window.localStorage;
  } catch {
    return null;
  }
}

/** For conveniences such as the slice on show: losing one loses no work. */
export function recall<Value>(key: string, schema: z.ZodType<Value>): Value | null {
  try {
    return schema.parse(JSON.parse(browserStorage()?.getItem(`deltaread.${key}`) ?? ''));
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    browserStorage()?.setItem(`deltaread.${key}`, JSON.stringify(value));
  } catch {
    // A full storage must not stop the reading.
  }
}

export function forget(key: string): void {
  browserStorage()?.removeItem(`deltaread.${key}`);
}
