import type { Design } from '@/lib/domain/study/design';
import { planTurns, type KnownTurn, type Turn } from '@/lib/domain/study/schedule';
import type { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { closeFinishedSessions } from '../reading/turns';
import { recountClaims } from './pool';
import { loadSpoilt } from './spoilt';

/** An assignment that is only a plan, and so may be dropped or moved to another version. */
export const UNOPENED = { openedAt: null, startedAt: null } satisfies Prisma.AssignmentWhereInput;

type KnownRow = KnownTurn & { id: string; caseId: string };

const loadTurns = (tx: Transaction, studyId: string, { role }: Design): Promise<KnownRow[]> => tx.$queryRaw`
  SELECT a.id, a."caseId", c.number AS "caseNumber", a."readerId" AS reader, a.purpose::text, a.session, a.drawn,
    CASE WHEN a.withdrawal = 'skipped' THEN 'skipped'
         WHEN a."withdrawnAt" IS NOT NULL THEN 'left'
         WHEN a."closedAt" IS NOT NULL THEN 'closed'
         WHEN coalesce(a."openedAt", a."startedAt") IS NOT NULL THEN 'opened'
         ELSE 'planned' END AS state
  FROM "Assignment" a JOIN "Case" c ON c.id = a."caseId"
  WHERE c."studyId" = ${studyId} AND a.role = ${role}::"Role"`;

const keyOf = ({ reader, caseNumber, purpose, session, drawn }: Turn): string =>
  [reader, caseNumber, purpose, session, drawn].join();

/**
 * Brings the unopened assignments into line with the frozen design and the readers of today, changing as few as it
 * can. Returns the cases whose readers changed. The study must be locked.
 */
export async function redraw(
  tx: Transaction,
  studyId: string,
  protocolId: string,
  design: Design,
): Promise<string[]> {
  const { role } = design;
  if (design.allocation === 'pool') {
    await recountClaims(tx, studyId, design);
    return [];
  }
  const sample = await tx.sampledCase.findMany({ where: { studyId } });
  const sampled = new Map(sample.map((row) => [row.caseNumber, row]));
  const readers = (await tx.member.findMany({ where: { studyId, role } })).map(({ userId }) => userId);
  const isSpoilt = await loadSpoilt(tx, { studyId, role, userIds: readers });
  const turns = await loadTurns(tx, studyId, design);
  const plan = planTurns({
    design,
    cases: sample.map(({ caseNumber, purpose }) => ({ number: caseNumber, purpose })),
    readers,
    turns,
    isBarred: (reader, caseNumber) => isSpoilt(reader, sampled.get(caseNumber)?.caseId ?? ''),
  });

  const planned = turns.filter(({ state }) => state === 'planned');
  const [had, wanted] = [planned, plan].map((some) => new Set(some.map(keyOf)));
  const dropped = planned.filter((turn) => !wanted.has(keyOf(turn)));
  // A repeat's first read may lie outside today's sample.
  const caseIds = new Map([...turns, ...sample].map(({ caseNumber, caseId }) => [caseNumber, caseId]));
  const added = plan
    .filter((turn) => !had.has(keyOf(turn)))
    .map(({ reader, caseNumber, ...turn }) => ({
      ...turn,
      reader,
      caseId: caseIds.get(caseNumber) ?? '',
      // An annotator's cases hide no checks, and bulk actions need them all on the list.
      position: role === 'annotator' ? caseNumber : 0,
    }));
  await tx.$executeRaw`DELETE FROM "Assignment" WHERE id = ANY(${dropped.map(({ id }) => id)}::text[])`;
  await tx.$executeRaw`
    INSERT INTO "Assignment" (id, "caseId", "readerId", role, "protocolId", purpose, planted, position, session, drawn)
    SELECT gen_random_uuid(), x."caseId", x.reader, ${role}::"Role", ${protocolId}, x.purpose,
      CASE WHEN x.purpose = 'planted' THEN (SELECT planted FROM "SampledCase" s WHERE s."caseId" = x."caseId") END,
      x.position, x.session, x.drawn
    FROM jsonb_to_recordset(${JSON.stringify(added)}::jsonb)
      AS x("caseId" text, reader text, purpose "Purpose", position int, session int, drawn int)`;
  await tx.$executeRaw`
    UPDATE "Assignment" again SET "repeatOfId" = first.id FROM "Assignment" first
    WHERE again."protocolId" = ${protocolId} AND again.purpose = 'repeat' AND first.purpose = 'main'
      AND (first."caseId", first."readerId", first.role) = (again."caseId", again."readerId", again.role)`;
  for (const reader of readers) await closeFinishedSessions(tx, studyId, reader);
  return [...new Set([...dropped, ...added].map(({ caseId }) => caseId))];
}
