import { ApiError } from '@/lib/contracts/api-error';
import { readingApi, type Flag } from '@/lib/contracts/reading';
import { FLAG_REASONS } from '@/lib/domain/study/design';
import { audit } from '../audit';
import type { Assignment } from '../db/generated/client';
import { lockStudy } from '../db/transaction';
import { assignCases, settleReadCases } from '../studies/assign';
import { defineUseCase } from '../use-case';
import { lockAssignment, requireAssignment } from './own-assignment';
import { refusePreview } from './submission';
import { nextRead } from './turns';

type FlagColumns = Pick<Assignment, 'flagReason' | 'flagNote' | 'flaggedAt'>;

export function flagOf({ flagReason, flagNote }: FlagColumns): Flag | null {
  const reason = FLAG_REASONS.find((known) => known === flagReason);
  return reason ? { reason, note: flagNote ?? '' } : null;
}

function columnsOf(flag: Flag | null): FlagColumns {
  if (!flag) return { flagReason: null, flagNote: null, flaggedAt: null };
  if (flag.reason === 'other' && !flag.note) throw new ApiError('invalid', 'Say what the reason is.');
  return { flagReason: flag.reason, flagNote: flag.note, flaggedAt: new Date() };
}

/** The note may be about a patient, so only the reason goes into the audit trail. */
export const flagRead = defineUseCase(readingApi.flag, (app, actor, { assignmentId, flag }) =>
  app.prisma.$transaction(async (tx) => {
    const read = await lockAssignment(tx, actor, assignmentId);
    refusePreview(read);
    await tx.assignment.update({ where: { id: assignmentId }, data: columnsOf(flag) });
    const detail = { reason: flag?.reason ?? null };
    await audit(tx, actor, { action: 'read.flag', subjectId: assignmentId, studyId: read.studyId, detail });
    return {};
  }),
);

/** The case leaves the reader's list, and goes to another reader if it needs one. */
export const skipRead = defineUseCase(readingApi.skip, (app, actor, { assignmentId, ...flag }) =>
  app.prisma.$transaction(async (tx) => {
    await lockStudy(tx, (await requireAssignment(tx, actor, assignmentId)).studyId);
    const read = await lockAssignment(tx, actor, assignmentId);
    const { studyId, readerId, caseId } = read;
    refusePreview(read);
    if (read.submittedAt) throw new ApiError('conflict', 'This read has been submitted. Flag it instead.');
    await tx.assignment.update({
      where: { id: assignmentId },
      data: { ...columnsOf(flag), withdrawnAt: new Date(), withdrawal: 'skipped' },
    });
    await assignCases(tx, studyId, { userId: readerId });
    await settleReadCases(tx, [caseId]);
    await audit(tx, actor, {
      action: 'read.skip',
      subjectId: assignmentId,
      studyId,
      detail: { reason: flag.reason },
    });
    return { nextAssignmentId: await nextRead(tx, studyId, readerId, read) };
  }),
);
