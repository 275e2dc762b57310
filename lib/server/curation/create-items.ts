import { randomUUID } from 'node:crypto';
import { searchable } from '@/lib/domain/curation/edited';
import { flagQuestions, type CheckedQuestion } from '@/lib/domain/curation/flags';
import { groupBy } from '@/lib/domain/group-by';
import { isQuestion, type NewItem } from '@/lib/domain/study/item';
import type { Transaction } from '../db/transaction';
import { caseItems, importedQuestion } from './case-items';

export interface ItemToCreate extends NewItem {
  caseId: string;
  importKey: string | null;
}

function searchTextOf({ content, answer, support }: CheckedQuestion): string {
  if (content.kind === 'tumorvqa')
    return searchable(content.question, answer, support, content.level, content.subtype);
  const about = content.kind === 'finebench' ? [content.finding, content.attribute] : content.categories;
  return searchable(content.question, answer, support, ...about);
}

/** The one way in for items, of any number of cases. They follow those that their case already has. */
export async function createItems(tx: Transaction, items: ItemToCreate[]): Promise<void> {
  if (items.length === 0) return;
  const byCase = groupBy(items, ({ caseId }) => caseId);
  const existing = groupBy(await caseItems(tx, [...byCase.keys()]), ({ caseId }) => caseId);
  const rows = [...byCase].flatMap(([caseId, added]) => {
    const before = existing.get(caseId) ?? [];
    const checked = added.map(({ content, referenceAnswer: answer, support = null, detail }) =>
      isQuestion(content) ? { content, answer, support, detail } : null,
    );
    const questions = [...before.map(importedQuestion), ...checked].filter((question) => question !== null);
    const flagged = new Map(flagQuestions(questions).map((found, place) => [questions[place], found]));
    return added.map((item, place) => {
      const question = checked[place];
      return {
        ...item,
        id: randomUUID(),
        versionId: randomUUID(),
        kind: item.content.kind,
        position: before.length + place,
        flags: (question && flagged.get(question)?.map(({ flag }) => flag)) ?? [],
        searchText: question ? searchTextOf(question) : '',
      };
    });
  });
  await tx.$executeRaw`
    WITH added AS (
      SELECT * FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) AS x(
        id text, "versionId" text, "caseId" text, kind "ItemKind", position int, "importKey" text, source text,
        support text, detail jsonb, flags text[], "searchText" text, content jsonb, "referenceAnswer" text)
    ), items AS (
      INSERT INTO "Item" (id, "caseId", kind, position, "importKey", source, support, detail, flags, "searchText")
      SELECT id, "caseId", kind, position, "importKey", source, support, detail, flags, "searchText" FROM added
    ), versions AS (
      INSERT INTO "ItemVersion" (id, "itemId", version, content) SELECT "versionId", id, 1, content FROM added
    )
    INSERT INTO "ReferenceAnswer" ("itemVersionId", answer)
    SELECT "versionId", "referenceAnswer" FROM added WHERE "referenceAnswer" IS NOT NULL`;
}
