import { ApiError } from '@/lib/contracts/api-error';
import type { Protocol } from '@/lib/domain/study/protocol';
import { mayAdjudicateCase } from '../adjudication/permission';
import type { Actor } from '../auth/actor';
import { isBlinded, requireStudy, requireUser } from '../auth/permissions';
import { caseLabel } from '../cases/case-facts';
import type { Transaction } from '../db/transaction';
import { requireAssignment } from '../reading/own-assignment';

/** The way in which a person reaches a case's images. Every address and UID that they get is made from it. */
export interface OpeningId {
  kind: 'assignment' | 'case';
  id: string;
}

/** An opening that its holder has been authorised for. */
export interface Opening extends OpeningId {
  studyId: string;
  caseId: string;
  /** What its holder knows the case as. */
  label: string;
  offersOtherDates: boolean;
}

export function openingOf(assignment: {
  id: string;
  caseId: string;
  studyId: string;
  position: number;
  protocol: Pick<Protocol, 'otherDates'>;
}): Opening {
  const { id, caseId, studyId, position, protocol } = assignment;
  return {
    kind: 'assignment',
    id,
    caseId,
    studyId,
    label: caseLabel({ number: position }),
    offersOtherDates: protocol.otherDates === 'on',
  };
}

export const NO_SUCH_CASE = 'There is no such case.';

async function openCase(db: Transaction, actor: Actor, caseId: string): Promise<Opening> {
  const found = await db.case.findUnique({ where: { id: caseId }, select: { studyId: true, number: true } });
  const { roles } = await requireStudy(db, actor, found?.studyId ?? '').catch((error: unknown) => {
    throw error instanceof ApiError && error.code === 'notFound'
      ? new ApiError('notFound', NO_SUCH_CASE)
      : error;
  });
  const seesEveryCase = actor.isOperator || roles.includes('pi');
  if (!found || !(seesEveryCase || (await mayAdjudicateCase(db, requireUser(actor).id, caseId))))
    throw new ApiError('notFound', NO_SUCH_CASE);
  // A PI's own queue as an annotator hides nothing from them.
  const onlyAnnotates = roles.includes('annotator') && !roles.includes('physician');
  if (!onlyAnnotates && (await isBlinded(db, actor, found.studyId))) {
    throw new ApiError(
      'forbidden',
      'You are also a reader in this study. Until you have submitted your reads, open cases from your worklist.',
    );
  }
  return {
    kind: 'case',
    id: caseId,
    caseId,
    studyId: found.studyId,
    label: caseLabel(found),
    offersOtherDates: true,
  };
}

export async function requireOpening(
  db: Transaction,
  actor: Actor,
  { kind, id }: OpeningId,
): Promise<Opening> {
  return kind === 'case' ? openCase(db, actor, id) : openingOf(await requireAssignment(db, actor, id));
}
