import { ApiError } from '@/lib/contracts/api-error';
import { readingApi, type SaveResult } from '@/lib/contracts/reading';
import { responseValueSchema } from '@/lib/contracts/responses';
import { responseFault } from '@/lib/domain/study/response-checks';
import { asJson } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { itemKeyOf } from './item-key';
import { lockAssignment } from './own-assignment';
import { contentShown, itemsJudged } from './read-items';

export const saveResponse = defineUseCase(readingApi.save, (app, actor, edit) =>
  app.prisma.$transaction(async (tx): Promise<SaveResult> => {
    const { assignmentId, itemId, editId, value } = edit;
    const assignment = await lockAssignment(tx, actor, assignmentId);
    const { role, protocol } = assignment;
    const repeated = await tx.response.findUnique({
      where: { assignmentId_editId: { assignmentId, editId } },
    });
    if (repeated && itemKeyOf(assignment, repeated.itemVersionId) !== itemId) {
      throw new ApiError('invalid', 'This editId was used for another item.');
    }
    if (repeated) return { outcome: 'saved', revision: repeated.revision };
    if (assignment.submittedAt)
      throw new ApiError('conflict', 'This read has been submitted. Reopen it to change it.');

    const versions = await tx.itemVersion.findMany({ where: { item: itemsJudged(assignment) } });
    const version = versions.find(({ id }) => itemKeyOf(assignment, id) === itemId);
    if (!version) throw new ApiError('notFound', 'This case has no such item.');
    const fault = responseFault(
      { role, rubric: protocol.rubric, content: contentShown(assignment, version) },
      value,
    );
    if (fault) throw new ApiError('invalid', fault);

    const itemVersionId = version.id;
    const latest = await tx.response.findFirst({
      where: { assignmentId, itemVersionId },
      orderBy: { revision: 'desc' },
    });
    if (latest && latest.revision !== edit.baseRevision && !edit.replaces.includes(latest.editId)) {
      return {
        outcome: 'conflict',
        current: { revision: latest.revision, value: responseValueSchema.parse(latest.value) },
      };
    }
    const revision = (latest?.revision ?? 0) + 1;
    const savedAt = new Date();
    const aided = (assignment.unaidedLockedAt ?? assignment.modelShownAt) !== null;
    // A revision is its own audit row: it has the reader and the time, and cannot be changed.
    await tx.response.create({
      data: {
        assignmentId,
        itemVersionId,
        revision,
        editId,
        value: asJson(value),
        aided,
        createdAt: savedAt,
      },
    });
    await tx.assignment.update({
      where: { id: assignmentId },
      data: { savedAt, startedAt: assignment.startedAt ?? savedAt },
    });
    return { outcome: 'saved', revision };
  }),
);
