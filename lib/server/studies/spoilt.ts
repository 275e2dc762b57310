import { QUESTION_KINDS } from '@/lib/domain/study/item';
import type { ReaderRole } from '@/lib/domain/study/roles';
import { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';

export interface Pairing {
  studyId: string;
  role: ReaderRole;
  userIds: string[];
  caseId?: string;
}

/** A query for the pairs ("userId", "caseId") in which the person knows too much to read the case blind. */
export function spoiltPairs({ studyId, role, userIds, caseId }: Pairing): Prisma.Sql {
  const frozenAt = Prisma.sql`(SELECT min("createdAt") FROM "Protocol" WHERE "studyId" = ${studyId} AND design IS NOT NULL)`;
  const looks = Prisma.sql`(SELECT * FROM "Unblinding" WHERE "studyId" = ${studyId} AND "userId" = ANY(${userIds}))`;
  const sawPeersReads = Prisma.sql`
    SELECT u."userId", a."caseId" FROM ${looks} u
    JOIN "Protocol" p ON p."studyId" = u."studyId"
    JOIN "Assignment" a ON a."protocolId" = p.id
    WHERE u.secret = 'reads' AND a."readerId" <> u."userId" AND a.role = ${role}::"Role" AND a."startedAt" <= u.at`;
  const knowsChecks = Prisma.sql`
    SELECT u."userId", s."caseId" FROM ${looks} u
    JOIN "SampledCase" s ON s."studyId" = u."studyId" AND s.purpose IN ('gold', 'planted', 'calibration')
    WHERE u.secret = 'reads' AND u.at >= ${frozenAt}
    UNION ALL
    SELECT "authorId", "caseId" FROM "GoldCase" WHERE "studyId" = ${studyId} AND "authorId" = ANY(${userIds})
    UNION ALL
    SELECT a."readerId", a."caseId" FROM "SampledCase" s JOIN "Assignment" a ON a."caseId" = s."caseId"
    WHERE s."studyId" = ${studyId} AND s.purpose = 'planted' AND a.purpose = 'preview' AND a."readerId" = ANY(${userIds})`;
  // An annotator can search the answers of their whole queue without opening a case.
  const asksQuestions = Prisma.sql`(
    SELECT design IS NOT NULL AND jsonb_exists_any(content->'kinds', ${[...QUESTION_KINDS]}::text[])
    FROM "Protocol" WHERE "studyId" = ${studyId} ORDER BY version DESC LIMIT 1)`;
  // Only what the newest protocol asks about can spoil a read under it.
  const sawAnswers = Prisma.sql`
    SELECT u."userId", s."caseId" FROM ${looks} u
    JOIN "SampledCase" s ON s."studyId" = u."studyId"
    WHERE u.secret = 'answers' AND EXISTS (
      SELECT 1 FROM "Item" i
      JOIN "ItemVersion" v ON v."itemId" = i.id
      LEFT JOIN "ReferenceAnswer" r ON r."itemVersionId" = v.id,
      (SELECT content, design FROM "Protocol" WHERE "studyId" = ${studyId} ORDER BY version DESC LIMIT 1) p
      WHERE i."caseId" = s."caseId" AND v."createdAt" <= u.at AND p.content->'kinds' @> to_jsonb(i.kind::text)
        AND (r.answer IS NOT NULL OR (i.source IS NOT NULL AND p.design->>'sources' <> 'benchmark')))
    UNION ALL
    SELECT a."readerId", a."caseId" FROM "Protocol" p JOIN "Assignment" a ON a."protocolId" = p.id
    WHERE p."studyId" = ${studyId} AND a."readerId" = ANY(${userIds}) AND a.role = 'annotator'
      AND (a."openedAt" IS NOT NULL OR ${asksQuestions})`;
  const all = role === 'physician' ? [sawPeersReads, knowsChecks, sawAnswers] : [sawPeersReads];
  return Prisma.sql`
    SELECT "userId", "caseId" FROM (${Prisma.join(all, ' UNION ALL ')}) spoilt
    ${caseId ? Prisma.sql`WHERE "caseId" = ${caseId}` : Prisma.empty}`;
}

export async function loadSpoilt(
  db: Transaction,
  pairing: Pairing,
): Promise<(userId: string, caseId: string) => boolean> {
  const rows = await db.$queryRaw<{ userId: string; caseId: string }[]>(spoiltPairs(pairing));
  const pairs = new Set(rows.map(({ userId, caseId }) => userId + caseId));
  return (userId, caseId) => pairs.has(userId + caseId);
}
