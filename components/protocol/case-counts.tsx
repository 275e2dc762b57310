import type { ReactNode } from 'react';
import { EXCLUSION_LABELS, EXCLUSIONS, PURPOSE_LABELS, type CaseFlow } from '@/lib/domain/study/design';

function Line({
  name,
  figure,
  isMinor = false,
}: {
  name: string;
  figure: string;
  isMinor?: boolean;
}): ReactNode {
  return (
    <div className={`flex justify-between gap-3 ${isMinor ? 'text-quiet pl-3 text-xs' : ''}`}>
      <dt className="written">{name}</dt>
      <dd className="shrink-0 tabular-nums">{figure}</dd>
    </div>
  );
}

const whole = (n: number): string => n.toLocaleString('en');

/** What becomes of the study's cases. */
export function CaseCounts({ flow }: { flow: CaseFlow }): ReactNode {
  const exclusions = EXCLUSIONS.filter((reason) => flow.excluded[reason] > 0);
  const leftOut = exclusions.reduce((sum, reason) => sum + flow.excluded[reason], 0);
  return (
    <dl aria-label="Cases" className="grid content-start gap-1">
      <Line name="In the study" figure={whole(flow.cases)} />
      <Line name="In the sample" figure={whole(flow.main)} />
      {flow.strata.length > 1 &&
        flow.strata.map(({ name, sampled, eligible }) => (
          <Line key={name} isMinor name={name} figure={`${whole(sampled)} of ${whole(eligible)}`} />
        ))}
      {(['calibration', 'gold', 'planted'] as const)
        .filter((purpose) => flow[purpose] > 0)
        .map((purpose) => (
          <Line key={purpose} name={PURPOSE_LABELS[purpose]} figure={whole(flow[purpose])} />
        ))}
      {leftOut > 0 && <Line name="Left out" figure={whole(leftOut)} />}
      {exclusions.map((reason) => (
        <Line key={reason} isMinor name={EXCLUSION_LABELS[reason]} figure={whole(flow.excluded[reason])} />
      ))}
    </dl>
  );
}
