import { useSearchParams } from 'next/navigation';
import type { ResultsQuery } from '@/lib/contracts/results';

export const FILTER_KEYS = ['readers', 'kind', 'category', 'model', 'from', 'to'] as const;
type Key = keyof ResultsQuery | 'section' | 'table' | 'row' | 'column';

export interface Address {
  values: Partial<Record<Key, string>>;
  /** The filter, with the chosen field and metric. The server checks them. */
  query: ResultsQuery;
  /** An empty value takes its key away. */
  change(changes: Partial<Record<Key, string>>): void;
  /** Adds a member to a key's list, or takes it out. */
  toggle(key: Key, member: string): void;
}

/** Not the rendered address, which lags: a second quick click would undo the first. */
const latest = (): URLSearchParams => new URLSearchParams(window.location.search);

function change(changes: Address['values']): void {
  const next = latest();
  for (const [key, value] of Object.entries(changes)) {
    if (value) next.set(key, value);
    else next.delete(key);
  }
  window.history.replaceState(null, '', `?${next}`);
}

function toggle(key: Key, member: string): void {
  const members = new Set(latest().get(key)?.split(','));
  if (!members.delete(member)) members.add(member);
  change({ [key]: [...members].join() });
}

/** All that the dashboard shows is in its address, so that it can be shared, and the way back from a case keeps it. */
export function useAddress(): Address {
  const search = useSearchParams();
  const values: Address['values'] = Object.fromEntries(search);
  const query = Object.fromEntries(
    [...FILTER_KEYS, 'field' as const, 'metric' as const].map((key) => [key, values[key]]),
  );
  return { values, query, change, toggle };
}
