import { ApiError } from '@/lib/contracts/api-error';
import { readingApi } from '@/lib/contracts/reading';
import { settleCases } from '../adjudication/settle';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import type { Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { lockAssignment, type OwnAssignment } from './own-assignment';
import { readItems, requireFinished } from './read-items';
import { closeFinishedSessions, nextRead } from './turns';

export function refusePreview({ purpose }: OwnAssignment): void {
  if (purpose === 'preview') throw new ApiError('invalid', 'This is a preview, not a read.');
}

export async function submitAssignment(
  tx: Transaction,
  actor: Actor,
  assignmentId: string,
  revisions?: Record<string, number>,
): Promise<OwnAssignment> {
  const assignment = await lockAssignment(tx, actor, assignmentId);
  const { studyId, readerId, caseId, purpose, role } = assignment;
  refusePreview(assignment);
  if (assignment.submittedAt) return assignment;
  requireFinished(assignment, await readItems(tx, assignment), revisions);
  const submittedAt = new Date();
  await tx.assignment.update({
    where: { id: assignmentId },
    data: {
      submittedAt,
      startedAt: assignment.startedAt ?? submittedAt,
      // The feedback shows the answers.
      lockedAt: purpose === 'calibration' ? submittedAt : undefined,
    },
  });
  if (role === 'physician') await closeFinishedSessions(tx, studyId, readerId);
  await settleCases(tx, [caseId]);
  await audit(tx, actor, { action: 'read.submit', subjectId: assignmentId, studyId });
  return assignment;
}

export const submitRead = defineUseCase(
  readingApi.submit,
  async (app, actor, { assignmentId, revisions }) => {
    const read = await app.prisma.$transaction((tx) => submitAssignment(tx, actor, assignmentId, revisions));
    // It may have ended their session, whose cases they can then no longer see.
    app.recent.forgetUser(read.readerId);
    return { nextAssignmentId: await nextRead(app.prisma, read.studyId, read.readerId, read) };
  },
);

/** The answers so far stay on record as the unaided read. What is saved from now on counts as aided. */
export const lockUnaidedRead = defineUseCase(
  readingApi.lockUnaided,
  (app, actor, { assignmentId, revisions }) =>
    app.prisma.$transaction(async (tx) => {
      const assignment = await lockAssignment(tx, actor, assignmentId);
      if (assignment.protocol.deltaMed !== 'afterLock')
        throw new ApiError('invalid', 'This protocol has no unaided read to lock.');
      if (assignment.unaidedLockedAt) return {};
      requireFinished(assignment, await readItems(tx, assignment), revisions);
      await tx.assignment.update({ where: { id: assignmentId }, data: { unaidedLockedAt: new Date() } });
      await audit(tx, actor, {
        action: 'read.lockUnaided',
        subjectId: assignmentId,
        studyId: assignment.studyId,
      });
      return {};
    }),
);
