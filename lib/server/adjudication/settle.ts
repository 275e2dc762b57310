import { isDeepStrictEqual } from 'node:util';
import type { OutcomeState } from '@/lib/domain/adjudication/outcome';
import { searchable } from '@/lib/domain/curation/edited';
import { groupBy } from '@/lib/domain/group-by';
import { READER_ROLES, type ReaderRole } from '@/lib/domain/study/roles';
import { asJson, type Transaction } from '../db/transaction';
import { curated } from './curated';
import { reviewItems, type ReviewedItem } from './reviews';

const CASES_AT_ONCE = 200;

/** Makes all that changes how the cases stand take turns, until the transaction ends. Lock assignments first. */
export function lockCases(tx: Transaction, caseIds: string[]): Promise<{ id: string; studyId: string }[]> {
  return tx.$queryRaw`SELECT id, "studyId" FROM "Case" WHERE id = ANY(${caseIds}::text[]) ORDER BY id FOR NO KEY UPDATE`;
}

async function storeCuration(tx: Transaction, items: ReviewedItem[]): Promise<void> {
  const changed = [];
  for (const { id, annotator, curation, versions } of items) {
    const now = curated(annotator);
    if (!now) continue;
    const { content, answer, status } = now;
    const [newest] = versions;
    const isReworded = !isDeepStrictEqual([content, answer], [newest.content, newest.answer]);
    if (isReworded) {
      await tx.itemVersion.create({
        data: {
          itemId: id,
          version: newest.version + 1,
          origin: 'curation',
          content: asJson(content),
          reference: answer === null ? undefined : { create: { answer } },
        },
      });
    }
    if (isReworded || status !== curation)
      changed.push({ id, status, text: status === 'edited' ? searchable(content.question, answer) : '' });
  }
  if (changed.length === 0) return;
  await tx.$executeRaw`
    UPDATE "Item" i SET curation = x.status, "editedText" = x.text
    FROM jsonb_to_recordset(${JSON.stringify(changed)}::jsonb) AS x(id text, status "CurationStatus", text text)
    WHERE i.id = x.id`;
}

/** A bulk action's decisions are not the adjudicator's to look over, nor is an item that no release will include. */
export function queuedState(item: ReviewedItem, role: ReaderRole): Exclude<OutcomeState, 'waiting'> | null {
  const { outcome, decision } = item[role];
  if (item.validity === 'retired' || outcome.state === 'waiting') return null;
  return outcome.state === 'decided' && decision?.isBulk ? null : outcome.state;
}

async function storeQueue(tx: Transaction, items: ReviewedItem[]): Promise<void> {
  const rows = [...groupBy(items, ({ caseId }) => caseId)].map(([caseId, ofCase]) => {
    const counts = { disputed: 0, escalated: 0, decided: 0, agreed: 0 };
    for (const state of ofCase.flatMap((item) => READER_ROLES.map((role) => queuedState(item, role))))
      if (state) counts[state]++;
    return { caseId, ...counts };
  });
  await tx.$executeRaw`
    INSERT INTO "CaseReview" ("caseId", "studyId", "caseNumber", disputed, escalated, decided, agreed)
    SELECT c.id, c."studyId", c.number, x.disputed, x.escalated, x.decided, x.agreed
    FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) AS x("caseId" text, disputed int, escalated int, decided int, agreed int),
      LATERAL (SELECT * FROM "Case" WHERE id = x."caseId" OFFSET 0) c
    ON CONFLICT ("caseId") DO UPDATE SET
      disputed = excluded.disputed, escalated = excluded.escalated, decided = excluded.decided, agreed = excluded.agreed`;
}

/** Call it in the transaction that retires some of the cases' items, or brings them back, with the study locked. */
export async function settleQueuedCases(tx: Transaction, caseIds: string[]): Promise<void> {
  const queued = await tx.caseReview.findMany({
    where: { caseId: { in: caseIds } },
    select: { caseId: true },
  });
  await settleCases(
    tx,
    queued.map(({ caseId }) => caseId),
  );
}

/**
 * Brings the questions' statuses and wordings, and the adjudication queue, up to date with the reads of some of one
 * study's cases. Call it in the transaction that submits, reopens, adds or drops a read.
 */
export async function settleCases(tx: Transaction, caseIds: string[]): Promise<void> {
  if (caseIds.length === 0) return;
  const cases = await lockCases(tx, caseIds);
  for (let from = 0; from < cases.length; from += CASES_AT_ONCE) {
    const some = cases.slice(from, from + CASES_AT_ONCE).map(({ id }) => id);
    const items = await reviewItems(tx, cases[0].studyId, some);
    await storeCuration(tx, items);
    await storeQueue(tx, items);
  }
}
