import {
  THRESHOLD_KEYS,
  thresholdFaults,
  THRESHOLDS,
  sourceOf,
  thresholdOf,
} from '@/lib/domain/benchmarks/tumorvqa/thresholds';
import type { ThresholdEdits } from '@/lib/domain/benchmarks/tumorvqa/thresholds';
import { InputError } from '@/lib/domain/input-error';
import { typedNumber } from '@/lib/domain/benchmarks/finebench/answer';
import { readTable } from '../tables/read-table';
import { nameKey } from '../tables/table';
import { fieldReader, isColumnOf } from './fields';

const COLUMNS = { key: ['key'], value: ['value'], source: ['source'] };

/** The whole table, in the columns that `readThresholds` takes. */
export const thresholdRows = (edits: ThresholdEdits): Record<string, string | number>[] =>
  THRESHOLD_KEYS.map((key) => ({
    key,
    value: thresholdOf(key, edits),
    unit: THRESHOLDS[key].unit,
    meaning: THRESHOLDS[key].label,
    source: sourceOf(key, edits),
  }));

/** A table of `key`, `value` and perhaps `source`. What it leaves out keeps its default. */
export async function readThresholds(bytes: Uint8Array, name: string): Promise<ThresholdEdits> {
  const table = await readTable(bytes, name, { isKnownColumn: isColumnOf(COLUMNS) });
  const fields = fieldReader(table, COLUMNS);
  fields.require('key', 'the thresholds’ keys');
  fields.require('value', 'their values');
  const edits: ThresholdEdits = {};
  for (const row of table.rows) {
    const [named, written, source] = (['key', 'value', 'source'] as const).map((field) =>
      fields.get(row, field),
    );
    const key = THRESHOLD_KEYS.find((known) => nameKey(known) === nameKey(named));
    const value = typedNumber(written);
    if (!key)
      throw new InputError(
        `${name}, row ${row.number}: there is no threshold "${named}". "deltaread thresholds" lists them.`,
      );
    if (value === null) throw new InputError(`${name}, row ${row.number}: "${written}" is not a number.`);
    // The default's source does not vouch for another value.
    if (value !== THRESHOLDS[key].value)
      edits[key] = { value, source: source === sourceOf(key, {}) ? '' : source };
  }
  const [fault] = thresholdFaults(edits);
  if (fault) throw new InputError(`${name}: ${fault}`);
  return edits;
}
