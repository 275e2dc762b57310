import type { Curation } from '@/lib/domain/curation/edited';
import { lockCases, settleCases } from '../adjudication/settle';
import { Prisma } from '../db/generated/client';
import { keptBy, type BulkStep } from './bulk-step';
import { matching } from './matches';

const SUBMITTED = Prisma.sql`a.role = 'annotator' AND a."submittedAt" IS NOT NULL`;

/** A PI's verdict is a decision, and leaves the reads as they are. What is an adjudicator's is left to them. */
export async function decideInBulk(
  { tx, id, actorId, request, reach, cases }: BulkStep,
  value: Curation,
): Promise<number> {
  const caseIds = cases.map(({ caseId }) => caseId);
  await lockCases(tx, caseIds);
  const picked = request.picked?.map((each) => each.id);
  const decided = await tx.$queryRaw<{ caseId: string; count: number; isRead: boolean }[]>`
    WITH read AS MATERIALIZED (
      SELECT c.id FROM unnest(${caseIds}::text[]) c(id)
      WHERE EXISTS (SELECT FROM "Assignment" a WHERE a."caseId" = c.id AND ${SUBMITTED} OFFSET 0)
    ), targets AS MATERIALIZED (
      SELECT m.id, m."caseId", m."caseId" IN (SELECT id FROM read) AS "isRead", COALESCE(d.revision, 0) + 1 AS revision
      FROM (SELECT id, "caseId", status FROM ${matching(reach, cases, request.filter)}) m, LATERAL (
        SELECT max(revision) AS revision, bool_or("bulkActionId" IS NULL) AS adjudicated
        FROM "Decision" WHERE "itemId" = m.id AND role = 'annotator') d
      WHERE m.status <> ALL(${['disputed', 'escalated', ...keptBy(value.verdict)]}::text[]) AND d.adjudicated IS NOT TRUE
        ${picked ? Prisma.sql`AND m.id = ANY(${picked}::text[])` : Prisma.empty}
    ), decisions AS (
      INSERT INTO "Decision" ("itemId", role, revision, value, basis, note, "deciderId", "bulkActionId")
      SELECT t.id, 'annotator', t.revision, ${JSON.stringify(value)}::jsonb,
        CASE WHEN t."isRead" THEN ARRAY(
          SELECT a.id || ':' || max(r.revision) FROM "Assignment" a, "ItemVersion" v, "Response" r
          WHERE a."caseId" = t."caseId" AND ${SUBMITTED} AND v."itemId" = t.id
            AND r."assignmentId" = a.id AND r."itemVersionId" = v.id GROUP BY a.id) ELSE '{}' END,
        '', ${actorId}, ${id}
      FROM targets t
    ), statuses AS (
      UPDATE "Item" SET curation = ${value.verdict}::text::"CurationStatus" WHERE id = ANY(ARRAY(SELECT id FROM targets))
    )
    SELECT "caseId", count(*)::int, bool_or("isRead") AS "isRead" FROM targets GROUP BY "caseId"`;
  // In a case that nobody has read, an acceptance or a rejection changes nothing but the status.
  const affected = decided.filter(({ isRead }) => isRead || value.verdict === 'escalated');
  await settleCases(
    tx,
    affected.map(({ caseId }) => caseId),
  );
  return decided.reduce((sum, { count }) => sum + count, 0);
}

/** Its decisions ceased to count when it was marked undone. This brings the statuses into line. */
export async function undoDecisions({ tx, id, cases }: BulkStep): Promise<number> {
  const touched = await tx.$queryRaw<{ caseId: string; count: number }[]>`
    SELECT c.id AS "caseId", count(*)::int
    FROM unnest(${cases.map(({ caseId }) => caseId)}::text[]) c(id),
      LATERAL (SELECT id FROM "Item" WHERE "caseId" = c.id OFFSET 0) i,
      LATERAL (SELECT "bulkActionId" FROM "Decision" WHERE "itemId" = i.id OFFSET 0) d
    WHERE d."bulkActionId" = ${id} GROUP BY c.id`;
  await settleCases(
    tx,
    touched.map(({ caseId }) => caseId),
  );
  return touched.reduce((sum, { count }) => sum + count, 0);
}
