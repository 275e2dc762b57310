import { ApiError } from '@/lib/contracts/api-error';
import type { Scope } from '@/lib/contracts/curation';
import { KINDS_FOR_ROLE, type ItemKind } from '@/lib/domain/study/item';
import { kindsRead } from '@/lib/domain/study/protocol';
import { protocolsOf } from '../adjudication/reviews';
import type { Actor } from '../auth/actor';
import { requireReadsLocked, requireStudy, requireUnblinded } from '../auth/permissions';
import { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import type { ProtocolVersion } from '../studies/protocols';

/** Whose questions: an annotator's own or, without one, all of the study's. */
export interface Reach {
  studyId: string;
  annotatorId: string | null;
}

export async function requireScope(
  db: Transaction,
  actor: Actor,
  { studyId, scope }: { studyId: string; scope: Scope },
): Promise<Reach> {
  if (scope === 'study') {
    await requireUnblinded(db, actor, studyId);
    await requireReadsLocked(db, actor, studyId, 'answers');
    return { studyId, annotatorId: null };
  }
  const { roles } = await requireStudy(db, actor, studyId);
  if (!actor.user || !roles.includes('annotator'))
    throw new ApiError('forbidden', 'Only an annotator of this study has a queue of questions.');
  return { studyId, annotatorId: actor.user.id };
}

/** Annotators beside a physicians' protocol are not bound by its choice of items. */
export const kindsCurated = ({
  protocol,
  design,
}: Pick<ProtocolVersion, 'protocol' | 'design'>): ItemKind[] =>
  design?.role === 'annotator' ? kindsRead(protocol, 'annotator') : KINDS_FOR_ROLE.annotator;

export interface ReachedCase {
  /** Of the assignment, for an annotator. */
  id: string;
  caseId: string;
  /** The one by which this person knows it. */
  number: number;
  isSubmitted: boolean;
  /** The kinds of question that its protocol has judged, joined by commas; null for all. */
  kinds: string | null;
}

/** The next cases after a number, in order. `only` narrows them to some numbers. */
export async function casesAfter(
  db: Transaction,
  { studyId, annotatorId }: Reach,
  after: number,
  limit: number,
  only?: number[],
): Promise<ReachedCase[]> {
  const numbered = (column: Prisma.Sql): Prisma.Sql =>
    Prisma.sql`${column} > ${after} ${only ? Prisma.sql`AND ${column} = ANY(${only}::int[])` : Prisma.empty} ORDER BY ${column} LIMIT ${limit}`;
  if (annotatorId === null) {
    return db.$queryRaw`
      SELECT id, id AS "caseId", number, false AS "isSubmitted", null AS kinds FROM "Case"
      WHERE "studyId" = ${studyId} AND ${numbered(Prisma.sql`number`)}`;
  }
  const kinds = new Map(
    (await protocolsOf(db, studyId)).map((version) => [version.id, kindsCurated(version)]),
  );
  const rows = await db.$queryRaw<(Omit<ReachedCase, 'kinds'> & { protocolId: string })[]>`
    SELECT a.id, a."caseId", a.position AS number, a."submittedAt" IS NOT NULL AS "isSubmitted", a."protocolId"
    FROM "Assignment" a
    WHERE a."readerId" = ${annotatorId} AND a.role = 'annotator' AND a."protocolId" = ANY(${[...kinds.keys()]}::text[])
      AND a."withdrawnAt" IS NULL AND ${numbered(Prisma.sql`a.position`)}`;
  return rows.map(({ protocolId, ...row }) => ({ ...row, kinds: kinds.get(protocolId)?.join(',') ?? null }));
}

export async function lastCaseNumber(db: Transaction, { studyId, annotatorId }: Reach): Promise<number> {
  if (annotatorId === null)
    return (await db.case.aggregate({ where: { studyId }, _max: { number: true } }))._max.number ?? 0;
  const where = { readerId: annotatorId, protocol: { studyId } };
  return (await db.assignment.aggregate({ where, _max: { position: true } }))._max.position ?? 0;
}
