import { ApiError } from '@/lib/contracts/api-error';
import { setupApi, type ProtocolOverview } from '@/lib/contracts/setup';
import { audit } from '../audit';
import { isBlinded, requirePi, requireUser } from '../auth/permissions';
import { asJson, lockStudy, type Transaction } from '../db/transaction';
import { requireAssignment } from '../reading/own-assignment';
import { readItems, requireFinished } from '../reading/read-items';
import { defineUseCase } from '../use-case';

export function listGoldCases(
  db: Transaction,
  studyId: string,
  authorId?: string,
): Promise<ProtocolOverview['goldCases']> {
  return db.$queryRaw`
    SELECT g."caseId", c.number AS "caseNumber", g.purpose::text, s."caseId" IS NOT NULL AS "isInUse"
    FROM "GoldCase" g JOIN "Case" c ON c.id = g."caseId"
    LEFT JOIN "SampledCase" s ON s."caseId" = g."caseId" AND s.purpose IN ('gold', 'calibration')
    WHERE g."studyId" = ${studyId} AND g."authorId" = coalesce(${authorId ?? null}::text, g."authorId")
    ORDER BY c.number`;
}

/** Answers that readers are marked against must stay as they were frozen. */
async function refuseIfInUse(tx: Transaction, caseId: string): Promise<void> {
  const sampled = await tx.sampledCase.findUnique({ where: { caseId } });
  if (sampled?.purpose === 'gold' || sampled?.purpose === 'calibration')
    throw new ApiError(
      'conflict',
      'This case’s answers are part of a frozen protocol, and cannot be changed.',
    );
  if (
    sampled &&
    (await tx.assignment.count({ where: { caseId, role: 'physician', openedAt: { not: null } } })) > 0
  )
    throw new ApiError(
      'conflict',
      'A reader has already opened this case under the frozen protocol. Choose another.',
    );
}

export const setGoldCase = defineUseCase(
  setupApi.setGold,
  (app, actor, { assignmentId, purpose, explanation }) =>
    app.prisma.$transaction(async (tx) => {
      const preview = await requireAssignment(tx, actor, assignmentId);
      const { studyId, caseId } = preview;
      if (preview.purpose !== 'preview')
        throw new ApiError('forbidden', 'Only a PI can set the right answers, in a preview.');
      if (preview.role !== 'physician')
        throw new ApiError('invalid', 'Calibration and gold cases are for physicians.');
      await lockStudy(tx, studyId);
      await refuseIfInUse(tx, caseId);
      const items = await readItems(tx, preview);
      if (items.length === 0)
        throw new ApiError('invalid', 'This case has nothing that the protocol judges.');
      requireFinished(preview, items);
      const byItemVersion = Object.fromEntries(
        items.map(({ versionId, response }) => [versionId, response?.value]),
      );
      const gold = {
        studyId,
        purpose,
        explanation,
        authorId: requireUser(actor).id,
        answers: asJson({ format: 1, byItemVersion }),
      };
      await tx.goldCase.upsert({ where: { caseId }, create: { caseId, ...gold }, update: gold });
      await audit(tx, actor, { action: 'gold.set', subjectId: caseId, studyId, detail: { purpose } });
      return {};
    }),
);

export const removeGoldCase = defineUseCase(setupApi.removeGold, (app, actor, { studyId, caseId }) =>
  app.prisma.$transaction(async (tx) => {
    await requirePi(tx, actor, studyId);
    await lockStudy(tx, studyId);
    const authorId = (await isBlinded(tx, actor, studyId)) ? actor.user?.id : undefined;
    const gold = (await listGoldCases(tx, studyId, authorId)).find((one) => one.caseId === caseId);
    if (!gold) return {};
    if (gold.isInUse) await refuseIfInUse(tx, caseId);
    await tx.goldCase.delete({ where: { caseId } });
    await audit(tx, actor, { action: 'gold.remove', subjectId: caseId, studyId });
    return {};
  }),
);
