import { Readable } from 'node:stream';
import { auditApi, type AuditEntry, type AuditFilter } from '@/lib/contracts/audit';
import { ACTION_LABELS, actionLabel } from '@/lib/domain/study/audit-actions';
import { writeCsv } from '@/lib/formats/tables/write-csv';
import type { App } from '../app';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { requireAdministrator, requireUnblinded } from '../auth/permissions';
import { Prisma } from '../db/generated/client';
import { download } from '../download';
import { defineUseCase } from '../use-case';

const PAGE = 100;
/** Looked at in one query, so that a search through years of entries does not hold up readers' saves. */
const WINDOW = 2000;

function matching({ search, from, to }: AuditFilter): Prisma.Sql {
  const terms = search.toLowerCase().match(/case \d+\b|\S+/g) ?? [];
  const found = terms.map((term) => {
    if (/^case \d+$/.test(term)) return Prisma.sql`'case ' || "caseNumber" = ${term}`;
    const actions = Object.keys(ACTION_LABELS).filter((action) =>
      actionLabel(action).toLowerCase().includes(term),
    );
    // An id is matched whole, or any short word would be found in one.
    return Prisma.sql`(action = ANY(${actions}::text[]) OR ${term} IN (lower("subjectId"), lower("actorId"))
      OR strpos(lower(concat_ws(' ', actor, action, subject, detail::text)), lower(${term})) > 0)`;
  });
  return Prisma.join(
    [
      Prisma.sql`at >= ${from ?? '-infinity'}::timestamptz AND at < ${to ?? 'infinity'}::timestamptz`,
      ...found,
    ],
    ' AND ',
  );
}

type Row = Omit<AuditEntry, 'id' | 'at'> & { id: bigint; at: Date; isMatch: boolean | null };

async function* entriesOf(
  app: App,
  studyId: string | null,
  filter: AuditFilter,
  before?: string,
): AsyncGenerator<AuditEntry[]> {
  const ofStudy = studyId === null ? Prisma.sql`"studyId" IS NULL` : Prisma.sql`"studyId" = ${studyId}`;
  for (let below = before ?? '9223372036854775807'; ;) {
    const rows = await app.prisma.$queryRaw<Row[]>`
      SELECT id, at, "actorId", actor, action, "subjectId", subject, detail, ${matching(filter)} AS "isMatch" FROM (
        SELECT e.*, c.number AS "caseNumber", (SELECT name FROM "User" WHERE id = e."actorId") AS actor,
          concat_ws(', ', 'Case ' || c.number,
            (SELECT name FROM "User" WHERE id = COALESCE(a."readerId", e."subjectId") AND id IS DISTINCT FROM e."actorId")) AS subject
        FROM (SELECT * FROM "AuditEntry" WHERE ${ofStudy} AND id < ${below}::bigint ORDER BY "studyId" DESC, id DESC LIMIT ${WINDOW}) e
        LEFT JOIN LATERAL (SELECT "caseId", "readerId" FROM "Assignment" WHERE id = e."subjectId" OFFSET 0) a ON true
        LEFT JOIN LATERAL (SELECT number FROM "Case" WHERE id = COALESCE(a."caseId", e."subjectId") OFFSET 0) c ON true
        OFFSET 0
      ) named ORDER BY id DESC`;
    yield rows
      .filter(({ isMatch }) => isMatch)
      .map((row) => ({ ...row, id: String(row.id), at: row.at.toISOString() }));
    if (rows.length < WINDOW) return;
    below = String(rows[WINDOW - 1].id);
  }
}

async function pageOf(
  windows: AsyncGenerator<AuditEntry[]>,
): Promise<{ entries: AuditEntry[]; next: string | null }> {
  const entries: AuditEntry[] = [];
  for await (const found of windows) {
    entries.push(...found);
    if (entries.length > PAGE) return { entries: entries.slice(0, PAGE), next: entries[PAGE - 1].id };
  }
  return { entries, next: null };
}

const COLUMNS = ['id', 'at', 'actor_id', 'actor', 'action', 'description', 'subject_id', 'subject', 'detail'];

async function* csvOf(windows: AsyncGenerator<AuditEntry[]>): AsyncGenerator<string> {
  const head = writeCsv(COLUMNS, []);
  yield head;
  for await (const entries of windows) {
    const rows = entries.map(({ id, at, actorId, actor, action, subjectId, subject, detail }) => [
      id,
      at,
      actorId,
      actor,
      action,
      actionLabel(action),
      subjectId,
      subject,
      detail && JSON.stringify(detail),
    ]);
    if (rows.length > 0) yield writeCsv(COLUMNS, rows).slice(head.length);
  }
}

async function exportTrail(
  app: App,
  actor: Actor,
  studyId: string | null,
  filter: AuditFilter,
): Promise<Response> {
  await audit(app.prisma, actor, { action: 'audit.export', subjectId: studyId ?? 'installation', studyId });
  const body = Readable.from(csvOf(entriesOf(app, studyId, filter)), { objectMode: false });
  return download(body, 'audit-trail.csv', 'text/csv; charset=utf-8');
}

export const searchStudyTrail = defineUseCase(
  auditApi.ofStudy,
  async (app, actor, { studyId, before, ...filter }) => {
    await requireUnblinded(app.prisma, actor, studyId);
    return pageOf(entriesOf(app, studyId, filter, before));
  },
);

export const exportStudyTrail = defineUseCase(
  auditApi.exportStudy,
  async (app, actor, { studyId, ...filter }) => {
    await requireUnblinded(app.prisma, actor, studyId);
    return exportTrail(app, actor, studyId, filter);
  },
);

export const searchInstallationTrail = defineUseCase(
  auditApi.ofInstallation,
  (app, actor, { before, ...filter }) => {
    requireAdministrator(actor);
    return pageOf(entriesOf(app, null, filter, before));
  },
);

export const exportInstallationTrail = defineUseCase(auditApi.exportInstallation, (app, actor, filter) => {
  requireAdministrator(actor);
  return exportTrail(app, actor, null, filter);
});
