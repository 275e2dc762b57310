import type { ReactNode } from 'react';
import type { ExclusionCounts } from '@/lib/contracts/cohort';
import { EXCLUSION_LABELS } from '@/lib/domain/cohort/cohort';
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
