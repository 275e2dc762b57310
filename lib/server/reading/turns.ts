import { READER_ROLES } from '@/lib/domain/study/roles';
import { SESSIONS } from '@/lib/domain/study/schedule';
import type { Assignment, Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { currentProtocol } from '../studies/protocols';
import { lastErasedPosition } from '../withdrawal/erased-reads';

const DAY_MS = 24 * 3600 * 1000;

/** A person's reads in a study, in a role that they still hold. */
export const readsIn = (studyId: string, readerId: string): Prisma.AssignmentWhereInput => ({
  readerId,
  withdrawnAt: null,
  protocol: { studyId },
  OR: READER_ROLES.map((role) => ({ role, reader: { memberships: { some: { studyId, role } } } })),
});

export const LISTED = { position: { gt: 0 } } satisfies Prisma.AssignmentWhereInput;
export const inListOrder = (way: Prisma.SortOrder): Prisma.AssignmentOrderByWithRelationInput[] => [
  { drawn: way },
  { position: way },
];

/** The number that the next case to be opened gets. */
export async function nextPosition(db: Transaction, studyId: string, readerId: string): Promise<number> {
  const where = { readerId, protocol: { studyId }, role: 'physician' as const, openedAt: { not: null } };
  const { _max } = await db.assignment.aggregate({ where, _max: { position: true } });
  return Math.max(_max.position ?? 0, await lastErasedPosition(db, studyId, readerId)) + 1;
}

/** Starts the washout once the first session is done. Its reads close, or a reader could look them up. */
export async function closeFinishedSessions(
  tx: Transaction,
  studyId: string,
  readerId: string,
): Promise<void> {
  const theirs = { ...readsIn(studyId, readerId), role: 'physician' as const };
  const earlier = { ...theirs, session: { lt: SESSIONS.afterWashout }, closedAt: null };
  if ((await tx.assignment.count({ where: { ...theirs, session: SESSIONS.afterWashout } })) === 0) return;
  if ((await tx.assignment.count({ where: { ...earlier, submittedAt: null } })) > 0) return;
  const now = new Date();
  await tx.assignment.updateMany({ where: earlier, data: { closedAt: now, lockedAt: now } });
}

export interface Upcoming {
  /** The unlisted read whose turn it is. */
  offered: Assignment | null;
  resumesAt: Date | null;
}

export async function upcoming(
  db: Transaction,
  studyId: string,
  readerId: string,
  besidesId?: string,
): Promise<Upcoming> {
  const theirs = readsIn(studyId, readerId);
  const offered = await db.assignment.findFirst({
    where: { ...theirs, position: 0, id: { not: besidesId } },
    orderBy: [{ session: 'asc' }, { drawn: 'asc' }],
  });
  const waits =
    offered &&
    (await db.assignment.count({
      where: { ...theirs, submittedAt: null, session: { lt: offered.session } },
    })) > 0;
  if (!offered || waits) return { offered: null, resumesAt: null };
  if (offered.session < SESSIONS.afterWashout) return { offered, resumesAt: null };
  // The first closing: calibration that a later version adds does not start the washout again.
  const { _min, _max } = await db.assignment.aggregate({
    where: theirs,
    _min: { closedAt: true },
    _max: { submittedAt: true },
  });
  // Two last reads that are submitted at the same moment can each leave the closing to the other.
  const closedAt = _min.closedAt ?? _max.submittedAt;
  const { design } = await currentProtocol(db, studyId);
  const resumesAt = new Date((closedAt?.getTime() ?? 0) + (design?.washoutDays ?? 0) * DAY_MS);
  return resumesAt > new Date() ? { offered: null, resumesAt } : { offered, resumesAt: null };
}

type Place = Pick<Assignment, 'id' | 'drawn' | 'position'>;

const beside = ({ drawn, position }: Place, side: 'lt' | 'gt'): Prisma.AssignmentWhereInput => ({
  AND: [LISTED, { OR: [{ drawn: { [side]: drawn } }, { drawn, position: { [side]: position } }] }],
});

/** The next unfinished read down the list, then the one on offer, then one that was passed over. */
export async function nextRead(
  db: Transaction,
  studyId: string,
  readerId: string,
  after?: Place,
): Promise<string | null> {
  const firstOpen = (where: Prisma.AssignmentWhereInput): Promise<{ id: string } | null> =>
    db.assignment.findFirst({
      where: { ...readsIn(studyId, readerId), submittedAt: null, id: { not: after?.id }, ...where },
      orderBy: inListOrder('asc'),
      select: { id: true },
    });
  const next =
    (await firstOpen(after ? beside(after, 'gt') : LISTED)) ??
    (await upcoming(db, studyId, readerId, after?.id)).offered ??
    (after && (await firstOpen(LISTED)));
  return next?.id ?? null;
}

export async function previousRead(
  db: Transaction,
  studyId: string,
  readerId: string,
  place: Place,
): Promise<string | null> {
  const previous = await db.assignment.findFirst({
    where: { ...readsIn(studyId, readerId), closedAt: null, ...beside(place, 'lt') },
    orderBy: inListOrder('desc'),
    select: { id: true },
  });
  return previous?.id ?? null;
}

export async function progressOf(
  db: Transaction,
  studyId: string,
  readerId: string,
): Promise<{ submitted: number; total: number }> {
  const { _count } = await db.assignment.aggregate({
    where: readsIn(studyId, readerId),
    _count: { id: true, submittedAt: true },
  });
  return { submitted: _count.submittedAt, total: _count.id };
}
