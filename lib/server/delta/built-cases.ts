import { crossCheckSchema } from '@/lib/contracts/cross-check';
import { deltaApi, type BuiltCase, type CaseFilter } from '@/lib/contracts/delta';
import { textProvenanceSchema } from '@/lib/contracts/text-jobs';
import { implausibilities } from '@/lib/domain/benchmarks/delta/implausible';
import { requirePi, requireUnblinded } from '../auth/permissions';
import { caseItems, importedVersion } from '../curation/case-items';
import type { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { studyLexicon } from '../lexicon/study-lexicon';
import { defineUseCase } from '../use-case';
import { draftsOf } from './drafts';
import { AWAITS_EVENTS, AWAITS_REPORT, own } from './reference-items';
import { HAS_SOURCES, reportOf } from './source-reports';

export const getProgress = defineUseCase(deltaApi.progress, async ({ prisma }, actor, { studyId }) => {
  await requirePi(prisma, actor, studyId);
  const count = (where: Prisma.CaseWhereInput): Promise<number> =>
    prisma.case.count({ where: { studyId, ...where } });
  const [drafts] = await prisma.$queryRaw<{ report: number; events: number }[]>`
    SELECT count(*) FILTER (WHERE i.kind = 'report')::int AS report, count(*) FILTER (WHERE i.kind = 'events')::int AS events
    ${draftsOf(studyId)}`;
  return {
    cases: await count({}),
    withSources: await count(HAS_SOURCES),
    withReport: await count({ items: { some: own('report') } }),
    withEvents: await count({ items: { some: own('events') } }),
    awaitReport: await count(AWAITS_REPORT),
    awaitEvents: await count(AWAITS_EVENTS),
    drafts,
    crossChecked: await prisma.crossCheck.count({ where: { studyId } }),
    flagged: await prisma.crossCheck.count({ where: { studyId, flagged: { gt: 0 } } }),
  };
});

async function builtCase(db: Transaction, studyId: string, id: string): Promise<BuiltCase> {
  const { number, sourceReports } = await db.case.findUniqueOrThrow({
    where: { id },
    include: { sourceReports: true },
  });
  const origins = await db.itemOrigin.findMany({ where: { caseId: id } });
  const check = await db.crossCheck.findUnique({ where: { caseId: id } });
  const built: BuiltCase = {
    id,
    number,
    sourceReports: {
      baseline: reportOf(sourceReports, 'baseline'),
      followup: reportOf(sourceReports, 'followup'),
    },
    report: null,
    events: null,
    crossCheck: check && crossCheckSchema.parse(check.content),
  };
  for (const item of await caseItems(db, [id])) {
    if (item.source !== null) continue;
    const [{ content }, { detail }] = [importedVersion(item), item];
    const origin = origins.find(({ itemId }) => itemId === item.id);
    const madeBy = origin ? textProvenanceSchema.parse(origin.provenance) : null;
    if (content.kind === 'report')
      built.report = { text: content, madeBy, trace: detail?.kind === 'report' ? detail : null };
    if (content.kind === 'events') {
      const flags = implausibilities(content.events, await studyLexicon(db, studyId));
      built.events = {
        list: content.events,
        flags,
        madeBy,
        trace: detail?.kind === 'events' ? detail : null,
      };
    }
  }
  return built;
}

const KEPT: Record<Exclude<CaseFilter, 'flagged'>, Prisma.CaseWhereInput> = {
  all: {},
  written: { items: { some: own('report') } },
  unwritten: { items: { none: own('report') } },
};

/** The ids of the cases that a filter keeps, in order. */
function listOf(
  db: Transaction,
  studyId: string,
  filter: CaseFilter,
): { count(before?: number): Promise<number>; at(skip: number): Promise<string | undefined> } {
  if (filter === 'flagged') {
    const where = { studyId, flagged: { gt: 0 } };
    return {
      count: (lt) => db.crossCheck.count({ where: { ...where, caseNumber: { lt } } }),
      at: async (skip) =>
        (await db.crossCheck.findFirst({ where, orderBy: { caseNumber: 'asc' }, skip }))?.caseId,
    };
  }
  const where = { studyId, ...KEPT[filter] };
  return {
    count: (lt) => db.case.count({ where: { ...where, number: { lt } } }),
    at: async (skip) => (await db.case.findFirst({ where, orderBy: { number: 'asc' }, skip }))?.id,
  };
}

export const getBuiltCase = defineUseCase(deltaApi.case, async ({ prisma }, actor, input) => {
  const { studyId, filter, number } = input;
  await requireUnblinded(prisma, actor, studyId, 'answers');
  const list = listOf(prisma, studyId, filter);
  const total = await list.count();
  const page = Math.max(1, Math.min(total, number ? (await list.count(number)) + 1 : input.page));
  const id = await list.at(page - 1);
  return { page, total, case: id ? await builtCase(prisma, studyId, id) : null };
});
