import { ApiError } from '@/lib/contracts/api-error';
import { itemContentSchema } from '@/lib/contracts/items';
import { responseValueSchema } from '@/lib/contracts/responses';
import { readingApi, type SaveResult } from '@/lib/contracts/reading';
import { KINDS_FOR_ROLE } from '@/lib/domain/study/item';
import { responseFault, toDo } from '@/lib/domain/study/response-checks';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { asJson, type Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { lockAssignment } from './own-assignment';
import { readItems } from './read-items';

export const saveResponse = defineUseCase(readingApi.save, (app, actor, edit) =>
  app.prisma.$transaction(async (tx): Promise<SaveResult> => {
    const { assignmentId, itemId: itemVersionId, editId, value } = edit;
    const { role, protocol, ...assignment } = await lockAssignment(tx, actor, assignmentId);
    const repeated = await tx.response.findUnique({
      where: { assignmentId_editId: { assignmentId, editId } },
    });
    if (repeated && repeated.itemVersionId !== itemVersionId) {
      throw new ApiError('invalid', 'This editId was used for another item.');
    }
    if (repeated) return { outcome: 'saved', revision: repeated.revision };
    if (assignment.submittedAt)
      throw new ApiError('conflict', 'This read has been submitted. Reopen it to change it.');

    const version = await tx.itemVersion.findFirst({
      where: { id: itemVersionId, item: { caseId: assignment.caseId, kind: { in: KINDS_FOR_ROLE[role] } } },
    });
    if (!version) throw new ApiError('notFound', 'This case has no such item.');
    const fault = responseFault(
      { role, rubric: protocol.rubric, content: itemContentSchema.parse(version.content) },
      value,
    );
    if (fault) throw new ApiError('invalid', fault);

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

export async function submitAssignment(
  tx: Transaction,
  actor: Actor,
  assignmentId: string,
  revisions?: Record<string, number>,
): Promise<void> {
  const assignment = await lockAssignment(tx, actor, assignmentId);
  if (assignment.submittedAt) return;
  const { role, protocol, studyId } = assignment;
  const items = await readItems(tx, assignment);
  if (revisions && items.some(({ id, response }) => (response?.revision ?? 0) !== (revisions[id] ?? 0))) {
    throw new ApiError('conflict', 'This read was changed in another tab. Look it over, then submit again.');
  }
  const left = items.flatMap(({ content, response }) =>
    toDo({ role, rubric: protocol.rubric, content }, response?.value ?? null),
  );
  if (left.length > 0) throw new ApiError('invalid', `This read is not finished: ${left.join('; ')}.`);
  const submittedAt = new Date();
  await tx.assignment.update({
    where: { id: assignmentId },
    data: { submittedAt, startedAt: assignment.startedAt ?? submittedAt },
  });
  await audit(tx, actor, { action: 'read.submit', subjectId: assignmentId, studyId });
}

export const submitRead = defineUseCase(
  readingApi.submit,
  async (app, actor, { assignmentId, revisions }) => {
    await app.prisma.$transaction((tx) => submitAssignment(tx, actor, assignmentId, revisions));
    return {};
  },
);

export const reopenRead = defineUseCase(readingApi.reopen, (app, actor, { assignmentId, reason }) =>
  app.prisma.$transaction(async (tx) => {
    const { submittedAt, lockedAt, studyId } = await lockAssignment(tx, actor, assignmentId);
    if (!submittedAt) return {};
    if (lockedAt) throw new ApiError('conflict', 'This read is locked and cannot be reopened.');
    await tx.assignment.update({ where: { id: assignmentId }, data: { submittedAt: null } });
    await audit(tx, actor, { action: 'read.reopen', subjectId: assignmentId, studyId, detail: { reason } });
    return {};
  }),
);
