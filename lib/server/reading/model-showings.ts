import { ApiError } from '@/lib/contracts/api-error';
import { readingApi } from '@/lib/contracts/reading';
import { audit } from '../audit';
import { asJson } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { lockAssignment } from './own-assignment';

/** The page shows a result only once this has recorded it, so that a PI can tell aided reads from unaided. */
export const recordModelShowing = defineUseCase(readingApi.recordModelShowing, (app, actor, input) =>
  app.prisma.$transaction(async (tx) => {
    const { assignmentId, model, weightsSha256, backend, ...prediction } = input;
    const { studyId, caseId, protocol, ...read } = await lockAssignment(tx, actor, assignmentId);
    if (protocol.deltaMed === 'off') throw new ApiError('forbidden', 'DeltaMed is off in this study.');
    if (protocol.deltaMed === 'afterLock' && !read.unaidedLockedAt)
      throw new ApiError('forbidden', 'Lock your unaided read before you see DeltaMed.');
    const run = await tx.run.create({
      data: {
        studyId,
        assignmentId,
        model,
        provenance: { weightsSha256, backend },
        predictions: { create: { caseId, content: asJson(prediction) } },
      },
    });
    await tx.assignment.updateMany({
      where: { id: assignmentId, modelShownAt: null },
      data: { modelShownAt: run.createdAt },
    });
    await audit(tx, actor, {
      action: 'model.show',
      subjectId: assignmentId,
      studyId,
      detail: { runId: run.id },
    });
    return { runId: run.id };
  }),
);
