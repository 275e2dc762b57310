import { DateCellError, readDates } from '../tables/dates';
import type { Cells, Field } from './columns';

/** A whole column at once, since only the column shows whether the day or the month comes first. */
export function datesIn(rows: Cells[], field: Field): (string | null)[] {
  if (!rows[0]?.has(field)) return [];
  try {
    return readDates(rows.map((cells) => cells.get(field)));
  } catch (error) {
    if (!(error instanceof DateCellError)) throw error;
    throw rows[error.index].fault(field, error.message.replace(/\.$/, ''));
  }
}
