import { responseValueSchema } from '@/lib/contracts/responses';
import type { ComparedRead } from '@/lib/domain/adjudication/outcome';
import type { ResponseValue } from '@/lib/domain/study/response';
import type { ReaderRole } from '@/lib/domain/study/roles';
import type { Transaction } from '../db/transaction';

export interface OrdinaryAssignment {
  id: string;
  caseId: string;
  readerId: string;
  role: ReaderRole;
  protocolId: string;
  submittedAt: Date | null;
  scanChanged: boolean;
}

export interface StoredRead extends ComparedRead {
  itemVersionId: string;
  aided: boolean;
  assignment: OrdinaryAssignment & { submittedAt: Date };
}

export interface StoredDecision {
  itemId: string;
  role: ReaderRole;
  revision: number;
  value: ResponseValue;
  basis: string[];
  note: string;
  deciderId: string;
  isBulk: boolean;
  /** Its bulk action was undone. */
  isUndone: boolean;
  createdAt: Date;
}

/** Calibration, gold, repeated, planted and withdrawn reads are not adjudicated or released. */
export function ordinaryAssignments(db: Transaction, caseIds: string[]): Promise<OrdinaryAssignment[]> {
  return db.$queryRaw`
    SELECT a.id, a."caseId", a."readerId", a.role::text, a."protocolId", a."submittedAt",
      a."scanChangedAt" IS NOT NULL AS "scanChanged"
    FROM unnest(${caseIds}::text[]) c(id), LATERAL (SELECT * FROM "Assignment" WHERE "caseId" = c.id OFFSET 0) a
    WHERE a.purpose = 'main' AND a."withdrawnAt" IS NULL`;
}

/** The latest revisions of those that are submitted. */
export async function submittedReads(
  db: Transaction,
  assignments: OrdinaryAssignment[],
): Promise<StoredRead[]> {
  const submitted = new Map(
    assignments.flatMap(({ submittedAt, ...each }) =>
      submittedAt ? [[each.id, { ...each, submittedAt }]] : [],
    ),
  );
  if (submitted.size === 0) return [];
  const rows = await db.$queryRaw<Omit<StoredRead, 'assignment'>[]>`
    SELECT r.* FROM unnest(${[...submitted.keys()]}::text[]) a(id), LATERAL (
      SELECT DISTINCT ON ("itemVersionId") "assignmentId", "itemVersionId", revision, value, aided
      FROM "Response" WHERE "assignmentId" = a.id ORDER BY "itemVersionId" DESC, revision DESC) r
    ORDER BY r."assignmentId"`;
  return rows.flatMap((row) => {
    const assignment = submitted.get(row.assignmentId);
    return assignment ? [{ ...row, value: responseValueSchema.parse(row.value), assignment }] : [];
  });
}

/** Newest first. */
export async function decisionsOn(db: Transaction, itemIds: string[]): Promise<StoredDecision[]> {
  const rows = await db.$queryRaw<StoredDecision[]>`
    SELECT d."itemId", d.role::text, d.revision, d.value, d.basis, d.note, d."deciderId", d."createdAt",
      d."bulkActionId" IS NOT NULL AS "isBulk",
      EXISTS (SELECT FROM "BulkAction" WHERE id = d."bulkActionId" AND "undoneAt" IS NOT NULL) AS "isUndone"
    FROM unnest(${itemIds}::text[]) i(id), LATERAL (SELECT * FROM "Decision" WHERE "itemId" = i.id OFFSET 0) d
    ORDER BY d.revision DESC`;
  return rows.map((row) => ({ ...row, value: responseValueSchema.parse(row.value) }));
}
