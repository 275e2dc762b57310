import { ApiError } from '@/lib/contracts/api-error';
import { designSchema, protocolSchema } from '@/lib/contracts/protocol';
import { setupSchema } from '@/lib/contracts/setup';
import type { Design } from '@/lib/domain/study/design';
import type { Protocol } from '@/lib/domain/study/protocol';
import { READER_ROLES, type ReaderRole } from '@/lib/domain/study/roles';
import type { Actor } from '../auth/actor';
import { isBlinded, requireUser } from '../auth/permissions';
import { Prisma, type Assignment } from '../db/generated/client';
import { queryPrepared } from '../db/prepared';
import { lockStudy, type Transaction } from '../db/transaction';
import { currentProtocol } from '../studies/protocols';
import { refuseErasedRead } from '../withdrawal/erased-reads';
import { LISTED, nextPosition } from './turns';

const NO_SUCH_READ = 'This case is not in your worklist.';

/** The reads that may be listed to their reader. Those still to come are not: among them the repeats would show. */
export function ownAssignments(actor: Actor): Prisma.AssignmentWhereInput {
  const userId = requireUser(actor).id;
  return {
    ...LISTED,
    readerId: userId,
    withdrawnAt: null,
    closedAt: null,
    OR: READER_ROLES.map((role) => ({ role, case: { study: { members: { some: { userId, role } } } } })),
  };
}

export interface OwnAssignment extends Assignment {
  /** In a preview, that of the reader whose view it shows. */
  role: ReaderRole;
  studyId: string;
  protocol: Protocol;
  design: Design | null;
  /** The transaction that last wrote its row, so it differs after any change. */
  writtenBy: string;
}

type HeldRow = Assignment &
  Pick<OwnAssignment, 'studyId' | 'writtenBy'> & { protocol: unknown; design: unknown };

async function asPreview(db: Transaction, actor: Actor, found: HeldRow): Promise<OwnAssignment> {
  const { studyId } = found;
  const current = await currentProtocol(db, studyId);
  // It would show a planted case as it really is.
  if (current.design && (await isBlinded(db, actor, studyId))) throw new ApiError('notFound', NO_SUCH_READ);
  const { draft } = await db.study.findUniqueOrThrow({ where: { id: studyId } });
  const { protocol, design } = setupSchema.nullable().parse(draft) ?? current;
  return { ...found, protocol, design, role: design?.role ?? 'physician' };
}

/** A read in a role that its reader still holds. One query, since every save and every open case's frames ask it. */
async function findHeld(
  db: Transaction,
  actor: Actor,
  id: string,
  ending = Prisma.empty,
): Promise<OwnAssignment | null> {
  const sql = Prisma.sql`
    SELECT a.*, a.xmin::text AS "writtenBy", p."studyId", p.content AS protocol, p.design
    FROM "Assignment" a JOIN "Protocol" p ON p.id = a."protocolId"
    WHERE a.id = ${id} AND a."readerId" = ${requireUser(actor).id} AND a."withdrawnAt" IS NULL AND a."closedAt" IS NULL
      AND EXISTS (SELECT FROM "Member" WHERE "studyId" = p."studyId" AND "userId" = a."readerId" AND role = a.role OFFSET 0)
    ${ending}`;
  const found = (await queryPrepared<HeldRow>(db, sql)).at(0);
  if (!found) return null;
  const role = READER_ROLES.find((one) => one === found.role);
  if (!role) return asPreview(db, actor, found);
  return {
    ...found,
    role,
    protocol: protocolSchema.parse(found.protocol),
    design: found.design === null ? null : designSchema.parse(found.design),
  };
}

async function refuse(db: Transaction, actor: Actor, id: string): Promise<never> {
  await refuseErasedRead(db, id, requireUser(actor).id);
  throw new ApiError('notFound', NO_SUCH_READ);
}

/** Changes nothing. */
export const requireAssignment = async (db: Transaction, actor: Actor, id: string): Promise<OwnAssignment> =>
  (await findHeld(db, actor, id)) ?? refuse(db, actor, id);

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
  const lock = (): Promise<OwnAssignment | null> =>
    findHeld(tx, actor, id, Prisma.sql`AND a."openedAt" IS NOT NULL FOR NO KEY UPDATE OF a`);
  return (await lock()) ?? (await markOpened(tx, actor, id).then(lock)) ?? refuse(tx, actor, id);
}
