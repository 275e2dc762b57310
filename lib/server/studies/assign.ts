import { KINDS_FOR_ROLE } from '@/lib/domain/study/item';
import { READER_ROLES, type ReaderRole } from '@/lib/domain/study/roles';
import { settleCases } from '../adjudication/settle';
import type { Transaction } from '../db/transaction';
import { currentProtocol, ORDINARY_READ, readsWanted, type ProtocolVersion } from './protocols';
import { redraw, UNOPENED } from './redraw';
import { loadSpoilt } from './spoilt';

interface Change {
  /** This case was added, or got items. */
  caseId?: string;
  /** This person's roles changed. */
  userId?: string;
}

/** Before the set-up, everybody reads everything. Annotators go on doing so beside a physicians' protocol. */
const readsEverything = ({ design }: ProtocolVersion, role: ReaderRole): boolean =>
  design === null || (role === 'annotator' && design.role === 'physician');

async function assignEverything(
  tx: Transaction,
  studyId: string,
  protocolId: string,
  role: ReaderRole,
  { caseId, userId }: Change,
): Promise<string[]> {
  const userIds = (await tx.member.findMany({ where: { studyId, role, userId } })).map(
    (member) => member.userId,
  );
  if (userIds.length === 0) return [];
  const items = role === 'annotator' ? { some: { kind: { in: KINDS_FOR_ROLE.annotator } } } : undefined;
  const cases = await tx.case.findMany({
    where: { studyId, id: caseId, items },
    select: { id: true, number: true },
  });
  const isSpoilt = await loadSpoilt(tx, { studyId, role, userIds, caseId });
  const { count } = await tx.assignment.createMany({
    data: userIds.flatMap((readerId) =>
      cases
        .filter(({ id }) => !isSpoilt(readerId, id))
        .map(({ id, number }) => ({ caseId: id, readerId, role, protocolId, position: number })),
    ),
    skipDuplicates: true,
  });
  return count > 0 ? cases.map(({ id }) => id) : [];
}

/** Withdraws the unfinished reads of one who has lost the role, and gives them back if they regain it. */
async function followRole(
  tx: Transaction,
  studyId: string,
  version: ProtocolVersion,
  role: ReaderRole,
  readerId: string,
): Promise<string[]> {
  const theirs = { readerId, role, protocol: { studyId } };
  if ((await tx.member.count({ where: { studyId, role, userId: readerId } })) === 0) {
    const withdrawn = await tx.assignment.updateManyAndReturn({
      where: { ...theirs, submittedAt: null, withdrawnAt: null },
      data: { withdrawnAt: new Date(), withdrawal: 'readerLeft' },
      select: { caseId: true },
    });
    return withdrawn.map(({ caseId }) => caseId);
  }
  const left = { ...theirs, withdrawal: 'readerLeft' as const };
  if (!readsEverything(version, role)) await tx.assignment.deleteMany({ where: { ...left, ...UNOPENED } });
  const begunByOthers = { ...ORDINARY_READ, role, NOT: UNOPENED };
  const candidates = await tx.assignment.findMany({
    where: left,
    select: {
      id: true,
      caseId: true,
      case: { select: { _count: { select: { assignments: { where: begunByOthers } } } } },
    },
  });
  if (candidates.length === 0) return [];
  const isSpoilt = await loadSpoilt(tx, { studyId, role, userIds: [readerId] });
  const overlap = readsWanted(version, role) ?? Infinity;
  const restored = candidates.filter(
    (one) => one.case._count.assignments < overlap && !isSpoilt(readerId, one.caseId),
  );
  await tx.$executeRaw`
    UPDATE "Assignment" SET "withdrawnAt" = NULL, withdrawal = NULL WHERE id = ANY(${restored.map(({ id }) => id)}::text[])`;
  return restored.map(({ caseId }) => caseId);
}

/** Only a case with a submitted read has an outcome that its other readers, of the same role, could change. */
export async function settleReadCases(
  tx: Transaction,
  caseIds: string[],
  roles: readonly ReaderRole[] = READER_ROLES,
): Promise<void> {
  if (caseIds.length === 0) return;
  const read = await tx.$queryRaw<{ caseId: string }[]>`
    SELECT DISTINCT "caseId" FROM "Assignment"
    WHERE "caseId" = ANY(${caseIds}::text[]) AND role::text = ANY(${[...roles]}::text[]) AND "submittedAt" IS NOT NULL`;
  await settleCases(
    tx,
    read.map(({ caseId }) => caseId),
  );
}

/**
 * Brings the assignments up to date after a change to the study's cases or people; with no change named, after any.
 * A frozen sample takes no new case. Call it with the study locked, or a case and a reader could miss each other.
 */
export async function assignCases(tx: Transaction, studyId: string, change: Change): Promise<void> {
  const version = await currentProtocol(tx, studyId);
  const changed: Record<ReaderRole, string[][]> = { physician: [], annotator: [] };
  for (const role of READER_ROLES) {
    if (change.userId) changed[role].push(await followRole(tx, studyId, version, role, change.userId));
    if (readsEverything(version, role))
      changed[role].push(await assignEverything(tx, studyId, version.id, role, change));
  }
  const { design } = version;
  if (design && !change.caseId) changed[design.role].push(await redraw(tx, studyId, version.id, design));
  // Or the first annotator to join a large study would have every physician's read looked through again.
  const roles = READER_ROLES.filter((role) => changed[role].some(({ length }) => length > 0));
  await settleReadCases(tx, Object.values(changed).flat(2), roles);
}
