import { itemContentSchema } from '@/lib/contracts/items';
import { protocolSchema } from '@/lib/contracts/protocol';
import { responseValueSchema } from '@/lib/contracts/responses';
import type { ReadState } from '@/lib/contracts/reading';
import type { ItemContent } from '@/lib/domain/study/item';
import type { Protocol } from '@/lib/domain/study/protocol';
import type { ResponseValue } from '@/lib/domain/study/response';
import type { ReaderRole } from '@/lib/domain/study/roles';
import type { Actor } from '../auth/actor';
import { caseLabel, readState } from '../cases/case-facts';
import { Prisma, type ItemKind, type User } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { ownAssignments } from '../reading/own-assignment';

export interface LatestResponse {
  itemId: string;
  itemVersionId: string;
  version: number;
  content: ItemContent;
  referenceAnswer: string | null;
  revision: number;
  value: ResponseValue;
  savedAt: Date;
}

export interface Read {
  id: string;
  caseId: string;
  caseLabel: string;
  patient: string;
  synthetic: boolean;
  reader: User;
  role: ReaderRole;
  state: ReadState;
  protocol: Protocol;
  protocolVersion: number;
  /** DeltaMed was shown before the read was submitted. */
  aided: boolean;
  savedAt: Date | null;
  responses: LatestResponse[];
}

/** A PI who also reads must not see a case's answers until their own read of it is submitted. */
export async function casesWithheldFrom(
  db: Transaction,
  actor: Actor,
  studyId: string,
): Promise<Set<string>> {
  if (!actor.user) return new Set();
  const unread = await db.assignment.findMany({
    where: { ...ownAssignments(actor), submittedAt: null, case: { studyId } },
    select: { caseId: true },
  });
  return new Set(unread.map(({ caseId }) => caseId));
}

type Row = Omit<LatestResponse, 'content' | 'value'> & {
  assignmentId: string;
  content: unknown;
  value: unknown;
};

export interface ReadFilter {
  caseId?: string;
  /** Whose responses to fetch; all by default. */
  kinds?: ItemKind[];
}

async function latestResponses(
  db: Transaction,
  studyId: string,
  filter: ReadFilter,
): Promise<Map<string, LatestResponse[]>> {
  const rows = await db.$queryRaw<Row[]>`
    SELECT r."assignmentId", r."itemVersionId", r.revision, r.value, r."createdAt" AS "savedAt",
           v."itemId", v.version, v.content, ref.answer AS "referenceAnswer"
    FROM "Response" r
    JOIN "ItemVersion" v ON v.id = r."itemVersionId"
    JOIN "Item" i ON i.id = v."itemId"
    JOIN "Case" c ON c.id = i."caseId"
    LEFT JOIN "ReferenceAnswer" ref ON ref."itemVersionId" = v.id
    WHERE c."studyId" = ${studyId}
      ${filter.caseId ? Prisma.sql`AND c.id = ${filter.caseId}` : Prisma.empty}
      ${filter.kinds ? Prisma.sql`AND i.kind::text = ANY(${filter.kinds})` : Prisma.empty}
      AND NOT EXISTS (
        SELECT 1 FROM "Response" later
        WHERE later."assignmentId" = r."assignmentId" AND later."itemVersionId" = r."itemVersionId"
          AND later.revision > r.revision)
    ORDER BY i.kind, i.position`;
  const byAssignment = new Map<string, LatestResponse[]>();
  for (const { assignmentId, content, value, ...row } of rows) {
    const responses = byAssignment.get(assignmentId) ?? [];
    responses.push({
      ...row,
      content: itemContentSchema.parse(content),
      value: responseValueSchema.parse(value),
    });
    byAssignment.set(assignmentId, responses);
  }
  return byAssignment;
}

/** Every assignment of a study with its latest responses: what the dashboard and the export are made from. */
export async function studyReads(db: Transaction, studyId: string, filter: ReadFilter = {}): Promise<Read[]> {
  const assignments = await db.assignment.findMany({
    where: { case: { studyId, id: filter.caseId } },
    include: {
      reader: true,
      protocol: true,
      case: { include: { patient: true } },
      runs: { select: { createdAt: true } },
    },
    orderBy: [{ case: { number: 'asc' } }, { role: 'asc' }, { reader: { name: 'asc' } }, { readerId: 'asc' }],
  });
  const responses = await latestResponses(db, studyId, filter);
  return assignments.map(({ case: shown, protocol, runs, ...assignment }) => ({
    id: assignment.id,
    caseId: shown.id,
    caseLabel: caseLabel(shown),
    patient: shown.patient.pseudonym,
    synthetic: shown.synthetic,
    reader: assignment.reader,
    role: assignment.role === 'annotator' ? 'annotator' : 'physician',
    state: readState(assignment),
    protocol: protocolSchema.parse(protocol.content),
    protocolVersion: protocol.version,
    aided: runs.some(({ createdAt }) => !assignment.submittedAt || createdAt <= assignment.submittedAt),
    savedAt: assignment.savedAt,
    responses: responses.get(assignment.id) ?? [],
  }));
}
