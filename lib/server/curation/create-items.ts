import { randomUUID } from 'node:crypto';
import type { NewItem } from '@/lib/domain/study/item';
import { asJson, type Transaction } from '../db/transaction';

export interface ItemToCreate extends NewItem {
  caseId: string;
  importKey: string | null;
}

/** The one way in for items, of any number of cases. They follow those that their case already has. */
export async function createItems(tx: Transaction, items: ItemToCreate[]): Promise<void> {
  if (items.length === 0) return;
  const existing = await tx.item.groupBy({
    by: ['caseId'],
    where: { caseId: { in: [...new Set(items.map(({ caseId }) => caseId))] } },
    _count: true,
  });
  const counts = new Map(existing.map(({ caseId, _count }) => [caseId, _count]));
  const rows = items.map((item) => {
    const position = counts.get(item.caseId) ?? 0;
    counts.set(item.caseId, position + 1);
    return { ...item, position, id: randomUUID(), versionId: randomUUID() };
  });
  await tx.item.createMany({
    data: rows.map(({ id, caseId, content, position, importKey, source, support }) => ({
      id,
      caseId,
      kind: content.kind,
      position,
      importKey,
      source,
      support,
    })),
  });
  await tx.itemVersion.createMany({
    data: rows.map(({ id, versionId, content }) => ({
      id: versionId,
      itemId: id,
      version: 1,
      content: asJson(content),
    })),
  });
  await tx.referenceAnswer.createMany({
    data: rows.flatMap(({ versionId, referenceAnswer: answer }) =>
      answer === null ? [] : [{ itemVersionId: versionId, answer }],
    ),
  });
}
