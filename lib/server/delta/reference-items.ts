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
