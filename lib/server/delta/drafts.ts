import { deltaApi } from '@/lib/contracts/delta';
import { audit } from '../audit';
import { requirePi } from '../auth/permissions';
import { Prisma } from '../db/generated/client';
import { lockStudy } from '../db/transaction';
import { defineUseCase } from '../use-case';

const ITEMS_A_STEP = 200;

/**
 * A query's FROM and WHERE for the reports and lists, as `i`, that an engine made and nothing yet rests on: no read
 * has had them open, no answer or decision is about them, and no sample was frozen with them.
 */
export const draftsOf = (studyId: string): Prisma.Sql => Prisma.sql`
  FROM "Case" c JOIN "Item" i ON i."caseId" = c.id JOIN "ItemOrigin" o ON o."itemId" = i.id
  WHERE c."studyId" = ${studyId} AND i.kind IN ('report', 'events') AND i.source IS NULL
    AND NOT EXISTS (
      SELECT 1 FROM "Assignment" a WHERE a."caseId" = c.id AND a.role <> 'annotator'
        AND (a."submittedAt" IS NULL OR a."submittedAt" >= o."createdAt")
        AND (a."startedAt" IS NOT NULL OR (a."openedAt" IS NOT NULL AND a.purpose <> 'preview')))
    AND NOT EXISTS (
      SELECT 1 FROM "ItemVersion" v JOIN "Response" r ON r."itemVersionId" = v.id WHERE v."itemId" = i.id)
    AND NOT EXISTS (SELECT 1 FROM "Decision" WHERE "itemId" = i.id)
    AND NOT EXISTS (SELECT 1 FROM "GoldCase" WHERE "caseId" = c.id)
    AND NOT EXISTS (
      SELECT 1 FROM "SampledCase" WHERE "caseId" = c.id AND o."createdAt" < (
        SELECT max("createdAt") FROM "Protocol" WHERE "studyId" = c."studyId"))`;

export const discardDrafts = defineUseCase(deltaApi.discard, async ({ prisma }, actor, { studyId, kind }) => {
  await requirePi(prisma, actor, studyId);
  for (let discarded = 0; ;) {
    const count = await prisma.$transaction(async (tx) => {
      await lockStudy(tx, studyId);
      const chosen = await tx.$queryRaw<{ caseId: string }[]>`
        SELECT i."caseId" ${draftsOf(studyId)} AND i.kind = ${kind}::"ItemKind" LIMIT ${ITEMS_A_STEP}`;
      if (chosen.length === 0) return 0;
      const items = await tx.$queryRaw<{ id: string }[]>`
        SELECT i.id ${draftsOf(studyId)} AND c.id = ANY(${chosen.map(({ caseId }) => caseId)}::text[])
          AND i.kind IN ('events', ${kind}::"ItemKind")`;
      const ids = { in: items.map(({ id }) => id) };
      await tx.crossCheck.deleteMany({ where: { caseId: { in: chosen.map(({ caseId }) => caseId) } } });
      await tx.itemOrigin.deleteMany({ where: { itemId: ids } });
      await tx.itemVersion.deleteMany({ where: { itemId: ids } });
      await tx.item.deleteMany({ where: { id: ids } });
      const detail = { kind, items: items.length };
      await audit(tx, actor, { action: 'drafts.discard', subjectId: studyId, studyId, detail });
      return chosen.length;
    });
    if (count === 0) return { discarded };
    discarded += count;
  }
});
