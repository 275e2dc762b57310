import type { ReactNode } from 'react';
import type { ExclusionCounts } from '@/lib/contracts/cohort';
import { EXCLUSION_LABELS } from '@/lib/domain/cohort/cohort';
import { Button } from '../ui/button';
import { count } from '../ui/wording';

export function Figures({ figures }: { figures: [label: string, value: number][] }): ReactNode {
  return (
    <dl className="flex flex-wrap gap-x-8 gap-y-2">
      {figures.map(([label, value]) => (
        <div key={label}>
          <dt className="text-quiet written text-xs">{label}</dt>
          <dd className="text-lg font-semibold tabular-nums">{value.toLocaleString('en')}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Exclusions({ counts }: { counts: ExclusionCounts }): ReactNode {
  if (counts.length === 0) return null;
  const total = counts.reduce((sum, { exams }) => sum + exams, 0);
  const reasons = counts.map(
    ({ reason, exams }) => `${EXCLUSION_LABELS[reason]} (${exams.toLocaleString('en')})`,
  );
  return (
    <p className="text-quiet">
      {count(total, 'exam')} left out: {reasons.join(' · ')}
    </p>
  );
}

export function Pages(props: {
  page: number;
  total: number;
  perPage: number;
  onPage(page: number): void;
}): ReactNode {
  const { page, onPage } = props;
  const pages = Math.ceil(props.total / props.perPage);
  if (pages <= 1 && page === 1) return null;
  return (
    <div className="flex items-center justify-center gap-3">
      <Button small disabled={page === 1} onClick={() => onPage(page - 1)}>
        Previous
      </Button>
      <span className="text-quiet tabular-nums">
        Page {page} of {Math.max(page, pages)}
      </span>
      <Button small disabled={page >= pages} onClick={() => onPage(page + 1)}>
        Next
      </Button>
    </div>
  );
}
