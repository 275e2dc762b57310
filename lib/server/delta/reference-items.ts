import { itemContentSchema } from '@/lib/contracts/items';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import type { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import type { Unit } from '../text/text-task';
import { HAS_SOURCES } from './source-reports';

/** The benchmark's own report or events, and not a model's prediction. */
export const own = (kind: 'report' | 'events'): Prisma.ItemWhereInput => ({ kind, source: null });

export const AWAITS_REPORT: Prisma.CaseWhereInput = { ...HAS_SOURCES, items: { none: own('report') } };
export const AWAITS_EVENTS: Prisma.CaseWhereInput = { items: { some: own('report'), none: own('events') } };

export async function caseUnits(db: Transaction, where: Prisma.CaseWhereInput): Promise<Unit[]> {
  const cases = await db.case.findMany({ where, select: { id: true }, orderBy: { number: 'asc' } });
  return cases.map(({ id }) => ({ key: id, caseId: id }));
}

export const idsOf = (units: Unit[]): Prisma.StringFilter => ({ in: units.map(({ caseId }) => caseId) });

/** The difference report of each such case, by the case's id. */
export async function differenceReports(
  db: Transaction,
  where: Prisma.CaseWhereInput,
): Promise<Map<string, Report & { itemId: string }>> {
  const items = await db.item.findMany({
    where: { ...own('report'), case: where },
    select: { id: true, caseId: true, versions: { where: { version: 1 } } },
  });
  return new Map(
    items.flatMap(({ id, caseId, versions }) => {
      const content = itemContentSchema.parse(versions[0].content);
      if (content.kind !== 'report') return [];
      return [[caseId, { itemId: id, findings: content.findings, impression: content.impression }]];
    }),
  );
}
