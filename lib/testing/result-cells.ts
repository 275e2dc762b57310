import type { Results } from '@/lib/contracts/results';

/** A cell by its table's id, and its row's and column's key or label. */
export function cellOf({ tables }: Results, id: string, row: string, column: string) {
  const table = tables.find((each) => each.id === id);
  const is =
    (wanted: string) =>
    ({ key, label }: { key: string; label: string }) =>
      key === wanted || label === wanted;
  const cell = table?.rows.find(is(row))?.cells[table.columns.findIndex(is(column))];
  if (!cell) throw new Error(`There is no cell ${id} / ${row} / ${column}.`);
  return cell;
}
