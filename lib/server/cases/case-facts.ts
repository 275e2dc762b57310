import { scanFactsSchema } from '@/lib/contracts/imaging';
import type { ReadState } from '@/lib/contracts/reading';
import { daysBetween } from '@/lib/domain/dates';

type Dated = { facts: unknown } | null;

export const caseLabel = ({ number }: { number: number }): string => `Case ${number}`;

export function intervalDays({ baseline, followup }: { baseline: Dated; followup: Dated }): number | null {
  const [from, to] = [baseline, followup].map((scan) => scan && scanFactsSchema.parse(scan.facts).date);
  return from && to ? daysBetween(from, to) : null;
}

export function readState(assignment: { startedAt: Date | null; submittedAt: Date | null }): ReadState {
  if (assignment.submittedAt) return 'submitted';
  return assignment.startedAt ? 'started' : 'new';
}
