import { ApiError } from '@/lib/contracts/api-error';
import { MAX_SCORES_BYTES, resultsApi } from '@/lib/contracts/results';
import { audit } from '../audit';
import { requirePi } from '../auth/permissions';
import { bodyOf } from '../http/body';
import { lockStudy } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { withStudy } from './refresh';

const MAX_METRICS = 30;

export const uploadMetrics = defineUseCase(
  resultsApi.uploadMetrics,
  async (app, actor, { studyId, fileName }, { request }) => {
    const { study } = await requirePi(app.prisma, actor, studyId);
    const bytes = await bodyOf(request, fileName, MAX_SCORES_BYTES);
    const [{ sourceIds }] = await app.prisma.$queryRaw<{ sourceIds: string }[]>`
    SELECT coalesce(json_object_agg((SELECT pseudonym FROM "Patient" WHERE id = "patientId"), "sourceId"), '{}')::text AS "sourceIds"
    FROM "PatientKey" WHERE "studyId" = ${studyId}`;
    const { metrics, notes } = await withStudy(app, study, (desk) =>
      desk.readScores(studyId, bytes, fileName, sourceIds),
    );

    await app.prisma.$transaction(async (tx) => {
      await lockStudy(tx, studyId);
      const kept = await tx.metric.count({
        where: { studyId, name: { notIn: metrics.map(({ name }) => name) } },
      });
      if (kept + metrics.length > MAX_METRICS) {
        throw new ApiError(
          'invalid',
          `A study may have at most ${MAX_METRICS} metrics. Remove some, or leave out columns.`,
        );
      }
      // A patient may have been withdrawn while the table was read.
      const cases = new Set(
        (await tx.case.findMany({ where: { studyId }, select: { id: true } })).map(({ id }) => id),
      );
      for (const { name, scores: all } of metrics) {
        const scores = all.filter(({ caseId }) => cases.has(caseId));
        await tx.$executeRaw`
        INSERT INTO "Metric" ("studyId", name, scores, "updatedAt")
        VALUES (${studyId}, ${name}, ${JSON.stringify({ format: 1, scores })}::jsonb, now())
        ON CONFLICT ("studyId", name) DO UPDATE SET scores = excluded.scores, "updatedAt" = excluded."updatedAt"`;
      }
      await audit(tx, actor, {
        action: 'metrics.upload',
        subjectId: studyId,
        studyId,
        detail: { metrics: metrics.length },
      });
    });
    return { metrics: metrics.map(({ name, scores }) => ({ name, scores: scores.length })), notes };
  },
);

export const removeMetric = defineUseCase(resultsApi.removeMetric, async (app, actor, { studyId, name }) => {
  await requirePi(app.prisma, actor, studyId);
  await app.prisma.$transaction(async (tx) => {
    const { count } = await tx.metric.deleteMany({ where: { studyId, name } });
    if (count > 0) await audit(tx, actor, { action: 'metrics.remove', subjectId: studyId, studyId });
  });
  return {};
});
