import type { QuestionFilter } from '@/lib/contracts/curation';
import type { Curation } from '@/lib/domain/curation/edited';
import type { CurationStatus } from '@/lib/domain/curation/verdict';
import { QUESTION_KINDS } from '@/lib/domain/study/item';
import { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import type { Reach, ReachedCase } from './scope';

const termsOf = (search: string): string[] =>
  [...search.toLowerCase().matchAll(/["“]([^"”]+)["”]|[^\s"“”]+/g)].map(([word, phrase]) => phrase ?? word);

function flagged(flag: NonNullable<QuestionFilter['flag']>): Prisma.Sql {
  if (flag === 'any') return Prisma.sql`cardinality(flags) > 0`;
  return flag === 'none' ? Prisma.sql`cardinality(flags) = 0` : Prisma.sql`${flag} = ANY(flags)`;
}

/** An annotator's latest verdicts in one case, by item. Of an item's revisions, the aggregate keeps the last. */
const OWN_VERDICTS = Prisma.sql`
  SELECT jsonb_object_agg((SELECT "itemId" FROM "ItemVersion" WHERE id = r."itemVersionId"), r.value ORDER BY r.revision) AS verdicts
  FROM "Response" r WHERE r."assignmentId" = c.id`;

/** The matching questions of some cases, as a relation. An annotator's sees nothing that a peer's verdict has changed. */
export function matching(
  { annotatorId }: Reach,
  cases: ReachedCase[],
  { search, status, flag, kind }: QuestionFilter,
): Prisma.Sql {
  const columns = annotatorId
    ? Prisma.sql`own.verdicts -> i.id AS said, COALESCE(own.verdicts -> i.id ->> 'verdict', 'open') AS status`
    : Prisma.sql`null::jsonb AS said, i.curation::text AS status`;
  const edited = annotatorId
    ? Prisma.sql`CASE WHEN status = 'edited' THEN lower(concat_ws(' ', said ->> 'question', said ->> 'answer')) ELSE '' END`
    : Prisma.sql`"editedText"`;
  const conditions = [
    Prisma.sql`kind = ANY(${kind ? [kind] : QUESTION_KINDS}::"ItemKind"[]) AND validity <> 'retired'`,
    Prisma.sql`("onlyKinds" IS NULL OR kind::text = ANY(string_to_array("onlyKinds", ',')))`,
    ...(flag ? [flagged(flag)] : []),
    ...termsOf(search).map(
      (term) => Prisma.sql`(strpos("searchText", ${term}) > 0 OR strpos(${edited}, ${term}) > 0)`,
    ),
    ...(status ? [Prisma.sql`status = ${status}`] : []),
  ];
  const column = <Key extends keyof ReachedCase>(key: Key): ReachedCase[Key][] =>
    cases.map((each) => each[key]);
  return Prisma.sql`(
    SELECT c.number, c.kinds AS "onlyKinds", i.*, ${columns}
    FROM unnest(${column('id')}::text[], ${column('caseId')}::text[], ${column('number')}::int[], ${column('kinds')}::text[])
      c(id, "caseId", number, kinds),
      ${annotatorId ? Prisma.sql`LATERAL (${OWN_VERDICTS}) own,` : Prisma.empty}
      LATERAL (SELECT id, "caseId", kind, flags, "searchText", "editedText", curation, validity FROM "Item" WHERE "caseId" = c."caseId" OFFSET 0) i
  ) questions WHERE ${Prisma.join(conditions, ' AND ')}`;
}

export interface Match {
  number: number;
  itemId: string;
  status: CurationStatus;
  /** The annotator's own verdict. */
  said: Curation | null;
}

export function matchesIn(
  db: Transaction,
  reach: Reach,
  cases: ReachedCase[],
  filter: QuestionFilter,
): Promise<Match[]> {
  return db.$queryRaw`SELECT number, id AS "itemId", status, said FROM ${matching(reach, cases, filter)} ORDER BY number`;
}

export function countsIn(
  db: Transaction,
  reach: Reach,
  cases: ReachedCase[],
  filter: QuestionFilter,
): Promise<{ status: CurationStatus; count: number }[]> {
  return db.$queryRaw`SELECT status, count(*)::int FROM ${matching(reach, cases, filter)} GROUP BY status`;
}
