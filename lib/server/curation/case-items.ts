import { z } from 'zod';
import { itemContentSchema, itemDetailSchema } from '@/lib/contracts/items';
import { flagQuestions, type CheckedQuestion, type Flagged } from '@/lib/domain/curation/flags';
import type { CurationStatus } from '@/lib/domain/curation/verdict';
import { isQuestion, type ItemDetail, type Validity } from '@/lib/domain/study/item';
import type { Transaction } from '../db/transaction';

const versionSchema = z.object({
  id: z.string(),
  version: z.int(),
  origin: z.enum(['import', 'curation']),
  content: itemContentSchema,
  answer: z.string().nullable(),
});
export type StoredVersion = z.infer<typeof versionSchema>;

export interface StoredItem {
  id: string;
  caseId: string;
  source: string | null;
  support: string | null;
  detail: ItemDetail | null;
  validity: Validity;
  curation: CurationStatus;
  /** Newest first. */
  versions: StoredVersion[];
}

/**
 * The cases' items, in order. `OFFSET 0` holds the planner to one index look-up for each case: without
 * statistics, which the embedded database does not gather by itself, it would read the whole table.
 */
export async function caseItems(db: Transaction, caseIds: string[]): Promise<StoredItem[]> {
  const rows = await db.$queryRaw<(Omit<StoredItem, 'versions'> & { versions: string })[]>`
    SELECT i.id, i."caseId", i.source, i.support, i.detail, i.validity::text, i.curation::text, (
      SELECT json_agg(json_build_object(
        'id', v.id, 'version', v.version, 'origin', v.origin, 'content', v.content,
        'answer', (SELECT answer FROM "ReferenceAnswer" WHERE "itemVersionId" = v.id)) ORDER BY v.version DESC)
      FROM "ItemVersion" v WHERE v."itemId" = i.id)::text AS versions
    FROM unnest(${caseIds}::text[]) WITH ORDINALITY c(id, place),
      LATERAL (SELECT * FROM "Item" WHERE "caseId" = c.id OFFSET 0) i
    ORDER BY c.place, i.kind, i.position`;
  return rows.map((row) => ({
    ...row,
    detail: row.detail && itemDetailSchema.parse(row.detail),
    versions: z.array(versionSchema).parse(JSON.parse(row.versions)),
  }));
}

/** The version that annotators judge. */
export const importedVersion = ({ versions }: StoredItem): StoredVersion =>
  versions.find(({ origin }) => origin === 'import') ?? versions[0];

/** Null too for a retired question, against which no other is checked. */
export function importedQuestion(item: StoredItem): CheckedQuestion | null {
  const { support, detail, validity } = item;
  const { content, answer } = importedVersion(item);
  return isQuestion(content) && validity !== 'retired'
    ? { content, answer, support, detail, isStale: validity === 'stale' }
    : null;
}

/** One case's questions as they were imported, with what the checks find in them. */
export function checkedQuestions(
  items: StoredItem[],
): { item: StoredItem; question: CheckedQuestion; flags: Flagged[] }[] {
  const asked = items.flatMap((item) => {
    const question = importedQuestion(item);
    return question ? [{ item, question }] : [];
  });
  const flags = flagQuestions(asked.map(({ question }) => question));
  return asked.map((each, place) => ({ ...each, flags: flags[place] }));
}
