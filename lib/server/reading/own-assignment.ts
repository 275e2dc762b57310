import { ApiError } from '@/lib/contracts/api-error';
import { setupSchema } from '@/lib/contracts/setup';
import type { Design } from '@/lib/domain/study/design';
import type { Protocol } from '@/lib/domain/study/protocol';
import { READER_ROLES, type ReaderRole, type Role } from '@/lib/domain/study/roles';
import type { Actor } from '../auth/actor';
import { isBlinded, requireUser } from '../auth/permissions';
import type { Assignment, Prisma } from '../db/generated/client';
import { lockStudy, type Transaction } from '../db/transaction';
import { currentProtocol, versionOf } from '../studies/protocols';
import { LISTED, nextPosition } from './turns';

const NO_SUCH_READ = 'This case is not in your worklist.';

const heldAs = (readerId: string, roles: readonly Role[]): Prisma.AssignmentWhereInput => ({
  readerId,
  withdrawnAt: null,
  closedAt: null,
  OR: roles.map((role) => ({ role, case: { study: { members: { some: { userId: readerId, role } } } } })),
});

/** The reads that may be listed to their reader. Those still to come are not: among them the repeats would show. */
export const ownAssignments = (actor: Actor): Prisma.AssignmentWhereInput => ({
  ...heldAs(requireUser(actor).id, READER_ROLES),
  ...LISTED,
});

export interface OwnAssignment extends Assignment {
  /** In a preview, that of the reader whose view it shows. */
  role: ReaderRole;
  studyId: string;
  protocol: Protocol;
  design: Design | null;
}

async function asPreview(
  db: Transaction,
  actor: Actor,
  found: Assignment,
  studyId: string,
): Promise<OwnAssignment> {
  const current = await currentProtocol(db, studyId);
  // It would show a planted case as it really is.
  if (current.design && (await isBlinded(db, actor, studyId))) throw new ApiError('notFound', NO_SUCH_READ);
  const { draft } = await db.study.findUniqueOrThrow({ where: { id: studyId } });
  const { protocol, design } = setupSchema.nullable().parse(draft) ?? current;
  return { ...found, studyId, protocol, design, role: design?.role ?? 'physician' };
}

/** Changes nothing. */
export async function requireAssignment(db: Transaction, actor: Actor, id: string): Promise<OwnAssignment> {
  const found = await db.assignment.findFirst({
    where: { id, ...heldAs(requireUser(actor).id, [...READER_ROLES, 'pi']) },
    include: { protocol: true },
  });
  if (!found) throw new ApiError('notFound', NO_SUCH_READ);
  const { studyId } = found.protocol;
  const role = READER_ROLES.find((one) => one === found.role);
  if (!role) return asPreview(db, actor, found, studyId);
  const { protocol, design } = versionOf(found.protocol);
  return { ...found, role, studyId, protocol, design };
}

/** With the study locked, so that a redraw cannot give the case to another reader at the same moment. */
async function markOpened(tx: Transaction, actor: Actor, id: string): Promise<void> {
  await lockStudy(tx, (await requireAssignment(tx, actor, id)).studyId);
  const { studyId, readerId, position, openedAt } = await requireAssignment(tx, actor, id);
  if (openedAt) return;
  const numbered = position === 0 && { position: await nextPosition(tx, studyId, readerId), drawn: 0 };
  await tx.assignment.update({ where: { id }, data: { openedAt: new Date(), ...numbered } });
}

/** For a change to a read, which also opens it. Changes to one read take turns, so none acts on a stale state. */
export async function lockAssignment(tx: Transaction, actor: Actor, id: string): Promise<OwnAssignment> {
  const lock = (): Promise<unknown[]> => tx.$queryRaw`
    SELECT 1 FROM "Assignment" WHERE id = ${id} AND "readerId" = ${requireUser(actor).id} AND "openedAt" IS NOT NULL
    FOR NO KEY UPDATE`;
  if ((await lock()).length === 0) {
    await markOpened(tx, actor, id);
    await lock();
  }
  return requireAssignment(tx, actor, id);
}
