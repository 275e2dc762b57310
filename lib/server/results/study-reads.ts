import { itemContentSchema } from '@/lib/contracts/items';
import { plantedErrorSchema, protocolSchema } from '@/lib/contracts/protocol';
import { responseValueSchema } from '@/lib/contracts/responses';
import type { ItemContent } from '@/lib/domain/study/item';
import { shownContent } from '@/lib/domain/study/planted';
import { responseFields, type ResponseField } from '@/lib/domain/study/response-fields';
import type { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';

export interface ShownResponse {
  itemId: string;
  itemVersionId: string;
  version: number;
  model: string | null;
  /** As the reader saw it, with any planted error. */
  content: ItemContent;
  referenceAnswer: string | null;
  revision: number;
  savedAt: Date;
  /** `beforeDeltaMed` is a locked answer that the reader went on to revise. */
  stage: 'last' | 'beforeDeltaMed';
  fields: ResponseField[];
}

const RELATED = { reader: true, protocol: true, case: { include: { patient: true } } } as const;
export type ShownRead = Prisma.AssignmentGetPayload<{ include: typeof RELATED }> & {
  responses: ShownResponse[];
};

type Row = Omit<ShownResponse, 'content' | 'fields' | 'stage'> & {
  assignmentId: string;
  aided: boolean;
  content: unknown;
  value: unknown;
};

/** Some cases' reads with their latest responses in the readers' own words: for the case page and the export. */
export async function readsOfCases(db: Transaction, caseIds: string[]): Promise<ShownRead[]> {
  const assignments = await db.assignment.findMany({
    where: { caseId: { in: caseIds }, purpose: { not: 'preview' } },
    include: RELATED,
  });
  const rows = await db.$queryRaw<Row[]>`
    SELECT r."assignmentId", r."itemVersionId", r.revision, r.value, r.aided, r."createdAt" AS "savedAt", v.*
    FROM unnest(${assignments.map(({ id }) => id)}::text[]) AS a(id),
    LATERAL (
      SELECT DISTINCT ON ("itemVersionId", aided) * FROM "Response" WHERE "assignmentId" = a.id
      ORDER BY "itemVersionId", aided, revision DESC) r,
    LATERAL (
      SELECT "itemId", version, content, i.source AS model, i.kind::text, i.position,
        (SELECT answer FROM "ReferenceAnswer" WHERE "itemVersionId" = r."itemVersionId") AS "referenceAnswer"
      FROM "ItemVersion", LATERAL (SELECT * FROM "Item" WHERE id = "itemId" OFFSET 0) i
      WHERE "ItemVersion".id = r."itemVersionId" OFFSET 0) v
    ORDER BY r."assignmentId", v.position, v."itemId", v.version, r.aided`;

  const byRead = new Map(assignments.map(({ id }) => [id, [] as Row[]]));
  for (const row of rows) byRead.get(row.assignmentId)?.push(row);
  const reads = assignments.map((read): ShownRead => {
    const { rubric } = protocolSchema.parse(read.protocol.content);
    const planted = plantedErrorSchema.nullable().parse(read.planted);
    const responses = (byRead.get(read.id) ?? []).flatMap((row, at, own): ShownResponse[] => {
      const isRevised = own[at + 1]?.itemVersionId === row.itemVersionId;
      if (isRevised && !read.unaidedLockedAt) return [];
      const content = shownContent(planted, row.itemVersionId, itemContentSchema.parse(row.content));
      const fields = responseFields(content, rubric, responseValueSchema.parse(row.value));
      return [{ ...row, content, fields, stage: isRevised ? 'beforeDeltaMed' : 'last' }];
    });
    return { ...read, responses };
  });
  const orderOf = ({ role, reader, purpose }: ShownRead): string =>
    `${role === 'annotator'} ${reader.name} ${reader.id} ${purpose}`;
  return reads.sort((a, b) => a.case.number - b.case.number || orderOf(a).localeCompare(orderOf(b), 'en'));
}

/** DeltaMed was shown before the read was submitted. */
export const sawDeltaMed = ({ modelShownAt, submittedAt }: ShownRead): boolean =>
  modelShownAt !== null && (submittedAt === null || modelShownAt <= submittedAt);
