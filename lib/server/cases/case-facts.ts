import { scanFactsSchema } from '@/lib/contracts/imaging';
import type { ReadState } from '@/lib/contracts/reading';
import { daysBetween } from '@/lib/domain/dates';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';

type Dated = { facts: unknown } | null;

export const caseLabel = ({ number }: { number: number }): string => `Case ${number}`;

/** Give the exams too, so that a case without scans has its interval. */
export function intervalDays(
  found: Record<Timepoint, Dated> & Partial<Record<`${Timepoint}Exam`, { date: string | null } | null>>,
): number | null {
  const [from, to] = TIMEPOINTS.map((timepoint) => {
    const scan = found[timepoint];
    return scan ? scanFactsSchema.parse(scan.facts).date : found[`${timepoint}Exam`]?.date;
  });
  return from && to ? daysBetween(from, to) : null;
}

export function readState(assignment: { startedAt: Date | null; submittedAt: Date | null }): ReadState {
  if (assignment.submittedAt) return 'submitted';
  return assignment.startedAt ? 'started' : 'new';
}
