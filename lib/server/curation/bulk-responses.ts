import { isApiError } from '@/lib/contracts/api-error';
import type { Curation } from '@/lib/domain/curation/edited';
import { valueAs } from '@/lib/domain/study/response';
import { groupBy } from '@/lib/domain/group-by';
import type { Actor } from '../auth/actor';
import { lockStudy, type Transaction } from '../db/transaction';
import { itemKeyOf } from '../reading/item-key';
import { submitAssignment } from '../reading/submission';
import { keptBy, type BulkStep } from './bulk-step';
import { matchesIn } from './matches';
import type { ReachedCase } from './scope';

/** Those that are still unsubmitted, locked as a save locks them. */
async function lockOpen(tx: Transaction, cases: ReachedCase[]): Promise<ReachedCase[]> {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Assignment" WHERE id = ANY(${cases.map(({ id }) => id)}::text[]) AND "submittedAt" IS NULL
    ORDER BY id FOR NO KEY UPDATE`;
  const open = new Set(rows.map(({ id }) => id));
  return cases.filter(({ id }) => open.has(id));
}

async function markSaved(tx: Transaction, assignmentIds: string[]): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Assignment" SET "savedAt" = now(), "openedAt" = COALESCE("openedAt", now()), "startedAt" = COALESCE("startedAt", now())
    WHERE id = ANY(${[...new Set(assignmentIds)]}::text[])`;
}

/** Appends the verdict to the annotator's own reads, as ordinary revisions. */
export async function respondInBulk(
  { tx, id, request, reach, cases }: BulkStep,
  value: Curation,
): Promise<number> {
  // So that a redraw cannot give an unopened case to someone else meanwhile.
  await lockStudy(tx, reach.studyId);
  const open = new Map((await lockOpen(tx, cases)).map((each) => [each.number, each.id]));
  const matches = (
    await matchesIn(
      tx,
      reach,
      cases.filter(({ number }) => open.has(number)),
      request.filter,
    )
  ).filter(({ status }) => !keptBy(value.verdict).includes(status));
  const judged = await tx.$queryRaw<{ assignmentId: string; versionId: string }[]>`
    SELECT "assignmentId", (
      SELECT id FROM "ItemVersion" WHERE "itemId" = m."itemId" AND origin = 'import' ORDER BY version DESC LIMIT 1) AS "versionId"
    FROM unnest(${matches.map(({ number }) => open.get(number))}::text[], ${matches.map(({ itemId }) => itemId)}::text[]) m("assignmentId", "itemId")`;
  const picked = request.picked && new Set(request.picked.map((each) => each.id));
  const targets = judged.filter(
    ({ assignmentId, versionId }) => !picked || picked.has(itemKeyOf({ id: assignmentId }, versionId)),
  );
  const assignmentIds = targets.map(({ assignmentId }) => assignmentId);
  await markSaved(tx, assignmentIds);
  return tx.$executeRaw`
    INSERT INTO "Response" ("assignmentId", "itemVersionId", revision, "editId", value)
    SELECT t.a, t.v, 1 + COALESCE((SELECT max(revision) FROM "Response" WHERE "assignmentId" = t.a AND "itemVersionId" = t.v), 0),
      ${`bulk.${id}.`} || t.v, ${JSON.stringify(value)}::jsonb
    FROM unnest(${assignmentIds}::text[], ${targets.map(({ versionId }) => versionId)}::text[]) t(a, v)`;
}

/** Appends what each question had before, unless the annotator has changed or submitted it since. */
export async function undoResponses({ tx, id, cases }: BulkStep): Promise<number> {
  const restored = await tx.$queryRaw<{ assignmentId: string }[]>`
    INSERT INTO "Response" ("assignmentId", "itemVersionId", revision, "editId", value)
    SELECT a.id, r."itemVersionId", r.revision + 1, ${`undo.${id}.`} || r."itemVersionId",
      COALESCE(r.before, ${JSON.stringify(valueAs('curation', null))}::jsonb)
    FROM unnest(${(await lockOpen(tx, cases)).map((each) => each.id)}::text[]) a(id), LATERAL (
      SELECT "itemVersionId", revision, "editId", lag(value) OVER item AS before, lead(revision) OVER item AS later
      FROM "Response" WHERE "assignmentId" = a.id WINDOW item AS (PARTITION BY "itemVersionId" ORDER BY revision)) r
    WHERE r.later IS NULL AND starts_with(r."editId", ${`bulk.${id}.`})
    RETURNING "assignmentId"`;
  await markSaved(
    tx,
    restored.map(({ assignmentId }) => assignmentId),
  );
  return restored.length;
}

export async function submitFinished({ tx, reach, cases }: BulkStep, actor: Actor): Promise<number> {
  const open = cases.filter(({ isSubmitted }) => !isSubmitted);
  const questions = groupBy(await matchesIn(tx, reach, open, { search: '' }), ({ number }) => number);
  let submitted = 0;
  for (const { id, number } of open) {
    if (!questions.get(number)?.every(({ status }) => status !== 'open')) continue;
    try {
      await submitAssignment(tx, actor, id);
      submitted++;
    } catch (error) {
      // Such as a rejection that lacks its reason. The case stays open, for the annotator to finish.
      if (!isApiError(error)) throw error;
    }
  }
  return submitted;
}
