import type { ReactNode } from 'react';
import type { BenchmarkInfo, RunRow } from '@/lib/contracts/leaderboard';
import { Badge } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';
import { unusualOptions } from './option-fields';

export const isUnderWay = ({ state }: Pick<RunRow, 'state'>): boolean =>
  state === 'collecting' || state === 'scoring';

/** Covers only some of its release, so its figures do not rank beside the others'. */
export const isPartial = ({ result, provenance }: RunRow): boolean =>
  provenance.source === 'readers' ||
  (result !== null && result.counts.predictions < provenance.unitsInRelease);

export function RunState({ run }: { run: RunRow }): ReactNode {
  if (run.state === 'failed') return <p className="text-bad written">{run.error}</p>;
  if (!isUnderWay(run)) return null;
  return (
    <div role="status" className="text-quiet flex max-w-sm items-center gap-3 text-xs whitespace-nowrap">
      {run.state === 'collecting' ? 'Getting its predictions…' : 'Scoring…'}
      {run.state === 'scoring' && <ProgressBar label={`Scoring ${run.model}`} fraction={run.fraction} />}
    </div>
  );
}

/** All that a reader of its figures should know. */
export function RunBadges({ run, benchmark }: { run: RunRow; benchmark: BenchmarkInfo }): ReactNode {
  const { provenance, result } = run;
  const { predictions = 0, missing = 0, failed = 0, judged = 0 } = result?.counts ?? {};
  const whole = (value: number): string => value.toLocaleString('en');
  const warnings = Object.entries({ missing, failed, unknown: provenance.unknown }).filter(([, n]) => n > 0);
  const extent =
    provenance.source === 'readers'
      ? `${whole(predictions)} answers`
      : `${whole(predictions)} of ${whole(provenance.unitsInRelease)}`;
  const remarks = [
    ...(result && isPartial(run) ? [extent] : []),
    ...(judged > 0 ? [`${whole(judged)} judged by people`] : []),
    ...unusualOptions(benchmark, provenance.options),
  ];
  return (
    <span className="flex flex-wrap gap-1 empty:hidden">
      {warnings.map(([what, n]) => (
        <Badge key={what} warn>
          {whole(n)} {what}
        </Badge>
      ))}
      {remarks.map((remark) => (
        <Badge key={remark}>{remark}</Badge>
      ))}
    </span>
  );
}
