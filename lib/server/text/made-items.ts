import { isQuestion } from '@/lib/domain/study/item';
import { createItems, type ItemToCreate } from '../curation/create-items';
import { asJson, lockStudy, type Transaction } from '../db/transaction';
import { assignCases } from '../studies/assign';
import type { TaskJob } from './text-task';

export interface MadeItem extends ItemToCreate {
  importKey: string;
}

const keyOf = ({ caseId, importKey }: { caseId: string; importKey: string | null }): string =>
  `${caseId} ${importKey}`;

/** Adds an engine's items with their provenance, and assigns their cases. A key that its case already has is left out. */
export async function addMadeItems(
  tx: Transaction,
  { studyId, provenance }: Pick<TaskJob<unknown>, 'studyId' | 'provenance'>,
  items: MadeItem[],
): Promise<void> {
  await lockStudy(tx, studyId);
  const query = {
    where: { caseId: { in: [...new Set(items.map(({ caseId }) => caseId))] } },
    select: { id: true, caseId: true, importKey: true },
  };
  const known = new Set((await tx.item.findMany(query)).map(keyOf));
  const added = new Map<string, MadeItem>();
  for (const item of items)
    if (!known.has(keyOf(item)) && !added.has(keyOf(item))) added.set(keyOf(item), item);
  if (added.size === 0) return;
  await createItems(tx, [...added.values()]);
  await tx.itemOrigin.createMany({
    data: (await tx.item.findMany(query))
      .filter((stored) => added.has(keyOf(stored)))
      .map(({ id, caseId }) => ({ itemId: id, caseId, provenance: asJson(provenance) })),
  });
  // Physicians get a case whatever items it has, and annotators once it has a question.
  const asked = [...added.values()].filter(({ content }) => isQuestion(content));
  for (const caseId of new Set(asked.map((item) => item.caseId))) await assignCases(tx, studyId, { caseId });
}
