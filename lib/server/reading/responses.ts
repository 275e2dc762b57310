import { ApiError } from '@/lib/contracts/api-error';
import { readingApi, type Edit, type SaveResult } from '@/lib/contracts/reading';
import { responseValueSchema } from '@/lib/contracts/responses';
import { responseFault } from '@/lib/domain/study/response-checks';
import type { Actor } from '../auth/actor';
import { Prisma, type Item, type PrismaClient, type Response } from '../db/generated/client';
import { queryPrepared } from '../db/prepared';
import { defineUseCase } from '../use-case';
import { itemKeyIn, itemKeyOf } from './item-key';
import { lockAssignment, requireAssignment, type OwnAssignment } from './own-assignment';
import { contentShown, isJudged } from './read-items';

interface Standing {
  /** The edit's own row, if it has come before. */
  repeated: Pick<Response, 'itemVersionId' | 'revision'> | null;
  version:
    | (Pick<Item, 'kind' | 'source'> & {
        id: string;
        content: unknown;
        latest: Pick<Response, 'revision' | 'editId' | 'value'> | null;
      })
    | null;
}

async function standingOf(prisma: PrismaClient, read: OwnAssignment, edit: Edit): Promise<Standing> {
  const sql = Prisma.sql`
    SELECT (
      SELECT json_build_object('itemVersionId', "itemVersionId", 'revision', revision)
      FROM "Response" WHERE "assignmentId" = ${read.id} AND "editId" = ${edit.editId}
    ) AS repeated, (
      SELECT json_build_object('id', v.id, 'content', v.content, 'kind', i.kind, 'source', i.source, 'latest', (
        SELECT json_build_object('revision', revision, 'editId', "editId", 'value', value)
        FROM "Response" WHERE "assignmentId" = ${read.id} AND "itemVersionId" = v.id ORDER BY revision DESC LIMIT 1))
      FROM "Item" i, LATERAL (SELECT id, content FROM "ItemVersion" WHERE "itemId" = i.id OFFSET 0) v
      WHERE i."caseId" = ${read.caseId} AND ${itemKeyIn(read, Prisma.sql`v.id`)} = ${edit.itemId} LIMIT 1
    ) AS version`;
  return (await queryPrepared<Standing>(prisma, sql))[0];
}

/**
 * Writes nothing, and gives false, if the read has changed since it was fetched, as it does with any other save.
 * A revision is its own audit row: it has the reader and the time, and cannot be changed.
 */
async function append(
  prisma: PrismaClient,
  read: OwnAssignment,
  { editId, value }: Edit,
  { itemVersionId, revision }: Pick<Response, 'itemVersionId' | 'revision'>,
): Promise<boolean> {
  const savedAt = new Date();
  const aided = (read.unaidedLockedAt ?? read.modelShownAt) !== null;
  const sql = Prisma.sql`
    WITH unchanged AS (
      UPDATE "Assignment" SET "savedAt" = ${savedAt}, "startedAt" = ${read.startedAt ?? savedAt}
      WHERE id = ${read.id} AND xmin::text = ${read.writtenBy} RETURNING id, "savedAt")
    INSERT INTO "Response" ("assignmentId", "itemVersionId", revision, "editId", value, aided, "createdAt")
    SELECT id, ${itemVersionId}, ${revision}, ${editId}, ${JSON.stringify(value)}::jsonb, ${aided}, "savedAt" FROM unchanged
    RETURNING revision`;
  return (await queryPrepared(prisma, sql)).length > 0;
}

/** Null where the read changed under it, and it must look again. */
async function trySave(prisma: PrismaClient, actor: Actor, edit: Edit): Promise<SaveResult | null> {
  const read = await requireAssignment(prisma, actor, edit.assignmentId);
  const { repeated, version } = await standingOf(prisma, read, edit);
  if (repeated && itemKeyOf(read, repeated.itemVersionId) !== edit.itemId)
    throw new ApiError('invalid', 'This editId was used for another item.');
  if (repeated) return { outcome: 'saved', revision: repeated.revision };
  if (read.submittedAt)
    throw new ApiError('conflict', 'This read has been submitted. Reopen it to change it.');
  if (!version || !isJudged(read, version)) {
    // Its patient may have been withdrawn this moment, which the reader is then told.
    await requireAssignment(prisma, actor, read.id);
    throw new ApiError('notFound', 'This case has no such item.');
  }
  const task = { role: read.role, rubric: read.protocol.rubric, content: contentShown(read, version) };
  const fault = responseFault(task, edit.value);
  if (fault) throw new ApiError('invalid', fault);

  const { latest } = version;
  if (latest && latest.revision !== edit.baseRevision && !edit.replaces.includes(latest.editId)) {
    const current = { revision: latest.revision, value: responseValueSchema.parse(latest.value) };
    return { outcome: 'conflict', current };
  }
  if (!read.openedAt) {
    await prisma.$transaction((tx) => lockAssignment(tx, actor, read.id));
    return null;
  }
  const revision = (latest?.revision ?? 0) + 1;
  const isSaved = await append(prisma, read, edit, { itemVersionId: version.id, revision });
  return isSaved ? { outcome: 'saved', revision } : null;
}

/** The busiest write there is: two queries and one conditional statement, with no lock held between them. */
export const saveResponse = defineUseCase(readingApi.save, async ({ prisma }, actor, edit) => {
  let result: SaveResult | null = null;
  while (!result) result = await trySave(prisma, actor, edit);
  return result;
});
