import { isDeepStrictEqual } from 'node:util';
import type { Edit } from '@/lib/contracts/reading';

/** An edit that the server said it had saved. */
export type Acknowledged = Pick<Edit, 'assignmentId' | 'editId' | 'value'> & { revision: number };

/**
 * Compares what readers were told with the table itself. `lost` is an acknowledged edit that is not there with its
 * value and revision, and `extra` a row that is no acknowledged edit's one copy.
 */
export async function compareWithDatabase(
  query: (sql: string) => Promise<Acknowledged[]>,
  acknowledged: Acknowledged[],
): Promise<{ lost: number; extra: number }> {
  const rows = await query('SELECT "assignmentId", "editId", value, revision FROM "Response"');
  const stored = new Map(rows.map((row) => [row.editId, row]));
  const kept = acknowledged.filter(({ assignmentId, editId, value, revision }) =>
    isDeepStrictEqual(stored.get(editId), { assignmentId, editId, value, revision }),
  );
  return {
    lost: acknowledged.length - kept.length,
    extra: rows.length - new Set(kept.map(({ editId }) => editId)).size,
  };
}
