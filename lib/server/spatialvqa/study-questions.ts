import { spatialApi } from '@/lib/contracts/spatialvqa';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { requireUnblinded } from '../auth/permissions';
import type { Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';

/** An exam that two cases share is asked about once. */
export const reportsWithoutQuestions = (
  db: Transaction,
  studyId: string,
): Promise<{ caseId: string; timepoint: Timepoint }[]> =>
  db.$queryRaw`
    WITH reports AS (
      SELECT r."caseId", r.timepoint::text, c.number,
        coalesce(CASE r.timepoint WHEN 'baseline' THEN c."baselineExamId" ELSE c."followupExamId" END,
          c.id || r.timepoint) AS exam,
        EXISTS (
          SELECT FROM "Item" i JOIN "ItemVersion" v ON v."itemId" = i.id
          WHERE i."caseId" = c.id AND i.kind = 'spatialvqa' AND v.content ->> 'timepoint' = r.timepoint::text
          OFFSET 0) AS "isAsked"
      FROM "Case" c JOIN "SourceReport" r ON r."caseId" = c.id WHERE c."studyId" = ${studyId}
    ), ranked AS (
      SELECT *, row_number() OVER (PARTITION BY exam ORDER BY "isAsked" DESC, number) AS rank FROM reports
    )
    SELECT "caseId", timepoint FROM ranked WHERE rank = 1 AND NOT "isAsked" ORDER BY number, timepoint`;

export const getOverview = defineUseCase(spatialApi.overview, async ({ prisma }, actor, { studyId }) => {
  await requireUnblinded(prisma, actor, studyId, 'answers');
  const [counts] = await prisma.$queryRaw<
    Record<
      | 'questions'
      | 'validated'
      | 'notSpatial'
      | 'notRelevant'
      | 'failed'
      | 'failedAndOpen'
      | 'curated'
      | 'rejected',
      number
    >[]
  >`
    SELECT count(*)::int AS questions, count(i.detail)::int AS validated,
      count(*) FILTER (WHERE i.detail ->> 'isSpatial' = 'false')::int AS "notSpatial",
      count(*) FILTER (WHERE i.detail ->> 'isRelevant' = 'false')::int AS "notRelevant",
      count(*) FILTER (WHERE 'failedValidation' = ANY (i.flags))::int AS failed,
      count(*) FILTER (WHERE 'failedValidation' = ANY (i.flags) AND i.curation = 'open')::int AS "failedAndOpen",
      count(*) FILTER (WHERE i.curation IN ('accepted', 'edited', 'rejected'))::int AS curated,
      count(*) FILTER (WHERE i.curation = 'rejected')::int AS rejected
    FROM "Item" i JOIN "Case" c ON c.id = i."caseId" WHERE c."studyId" = ${studyId} AND i.kind = 'spatialvqa'`;
  const categories = await prisma.$queryRaw<{ name: string; questions: number }[]>`
    SELECT name, count(*)::int AS questions
    FROM "Item" i JOIN "Case" c ON c.id = i."caseId" JOIN "ItemVersion" v ON v."itemId" = i.id AND v.version = 1,
      jsonb_array_elements_text(v.content -> 'categories') name
    WHERE c."studyId" = ${studyId} AND i.kind = 'spatialvqa' AND i.curation <> 'rejected' GROUP BY name`;
  return {
    ...counts,
    categories,
    reportsWithoutQuestions: (await reportsWithoutQuestions(prisma, studyId)).length,
  };
});
