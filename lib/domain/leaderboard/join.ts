import type { Trace } from '@/lib/domain/agents/trace';
import { groupBy } from '@/lib/domain/group-by';
import { InputError } from '@/lib/domain/input-error';

/** One row of a predictions file. */
export interface PredictionRow<Prediction> {
  /** What to call it if it is unknown. No question or report text, since the run keeps it. */
  id: string;
  /** The file and the row. */
  place: string;
  /** Tried in order against the units' keys. */
  keys: string[];
  prediction: Prediction;
  /** An agent's steps. */
  trace?: Trace;
}

export interface Joined<Prediction> {
  /** By the unit's id. */
  predictions: Map<string, Prediction>;
  unknownIds: string[];
}

/**
 * Where `inOrder`, units that share a key take its rows in turn, and a row too many is unknown.
 * Otherwise a key must name one unit, and a unit's rows must be the same.
 */
export function joinRows<Prediction>(
  rows: readonly PredictionRow<Prediction>[],
  units: readonly { id: string; keys: string[] }[],
  inOrder: boolean,
): Joined<Prediction> {
  const keyed = units.flatMap(({ id, keys }) => [...new Set(keys)].map((key) => ({ id, key })));
  const byKey = groupBy(keyed, ({ key }) => key);
  const taken = new Map<string, PredictionRow<Prediction>>();
  const unknownIds: string[] = [];
  for (const row of rows) {
    const named = row.keys.map((key) => byKey.get(key)).find(Boolean) ?? [];
    if (named.length > 1 && !inOrder) {
      throw new InputError(
        `${row.place}: "${row.id}" fits ${named.length} entries of the release. Name the volumes as its export does.`,
      );
    }
    const free = named.find(({ id }) => !taken.has(id));
    const earlier = inOrder || named.length === 0 ? undefined : taken.get(named[0].id);
    if (free) taken.set(free.id, row);
    else if (!earlier) unknownIds.push(row.id);
    else if (JSON.stringify(earlier.prediction) !== JSON.stringify(row.prediction))
      throw new InputError(`${row.place}: "${row.id}" has another prediction in ${earlier.place}. Keep one.`);
  }
  return { predictions: new Map([...taken].map(([id, { prediction }]) => [id, prediction])), unknownIds };
}
