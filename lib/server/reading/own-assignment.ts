import { ApiError } from '@/lib/contracts/api-error';
import { protocolSchema } from '@/lib/contracts/protocol';
import type { Protocol } from '@/lib/domain/study/protocol';
import type { ReaderRole } from '@/lib/domain/study/roles';
import type { Actor } from '../auth/actor';
import { requireUser } from '../auth/permissions';
import type { Assignment, Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';

export const NO_SUCH_READ = 'This case is not in your worklist.';

/** The reader's assignments in a role that they still hold. */
export function ownAssignments(actor: Actor): Prisma.AssignmentWhereInput {
  const userId = requireUser(actor).id;
  const holding = (role: ReaderRole): Prisma.AssignmentWhereInput => ({
    role,
    case: { study: { members: { some: { userId, role } } } },
  });
  return { readerId: userId, withdrawnAt: null, OR: [holding('physician'), holding('annotator')] };
}

export interface OwnAssignment extends Assignment {
  role: ReaderRole;
  studyId: string;
  protocol: Protocol;
}

export async function requireAssignment(db: Transaction, actor: Actor, id: string): Promise<OwnAssignment> {
  const found = await db.assignment.findFirst({
    where: { id, ...ownAssignments(actor) },
    include: { protocol: true },
  });
  if (!found || (found.role !== 'physician' && found.role !== 'annotator'))
    throw new ApiError('notFound', NO_SUCH_READ);
  const { studyId, content } = found.protocol;
  return { ...found, role: found.role, studyId, protocol: protocolSchema.parse(content) };
}

/** Saves and submissions of one assignment take turns, so neither acts on what the other is changing. */
export async function lockAssignment(tx: Transaction, actor: Actor, id: string): Promise<OwnAssignment> {
  await tx.$queryRaw`SELECT 1 FROM "Assignment" WHERE id = ${id} AND "readerId" = ${requireUser(actor).id} FOR NO KEY UPDATE`;
  return requireAssignment(tx, actor, id);
}
