import type { EditStorage } from '@/lib/client/held-edits';

/** Stands in for a browser's `localStorage`. */
export function memoryStorage(): EditStorage {
  const values = new Map<string, string>();
  return {
    get length() {
      return values.size;
    },
    key: (place) => [...values.keys()][place] ?? null,
    getItem: (key) => values.get(key) ?? null,
    setItem: (key, value) => void values.set(key, value),
    removeItem: (key) => void values.delete(key),
  };
}
