import clsx from 'clsx';
import type { ReactNode } from 'react';
import { TIMEPOINT_LABELS, TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { describeChange, describeFigure } from '@/lib/domain/measurement/describe';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import { changeOf, GROWTH_RULE_TEXTS, suggest, type GrowthRule } from '@/lib/domain/measurement/growth';
import { ChangeTypeTag } from '../ui/change-type';

interface SummaryProps {
  evidence: Evidence;
  intervalDays: number | null;
  rule?: GrowthRule | null;
  /** In two lines, without the rule's reason. */
  brief?: boolean;
  onShow(evidence: Evidence): void;
}

function Figures({ evidence }: { evidence: Evidence }): ReactNode {
  const dates = TIMEPOINTS.flatMap((timepoint) => {
    const measurement = evidence[timepoint];
    return measurement ? [{ timepoint, measurement }] : [];
  });
  const texts = dates.map(({ measurement }) => describeFigure(measurement));
  const notes = [
    dates.length === 1 && TIMEPOINT_LABELS[dates[0].timepoint].toLowerCase(),
    dates.some(({ measurement }) => measurement.otherScan) && 'on another scan',
    evidence.source === 'deltamed' && 'by DeltaMed',
    dates.some(({ measurement }) => measurement.tool === 'volume') && 'automatic',
  ].filter(Boolean);
  return (
    <span>
      <b className="font-semibold text-lime-300">Lesion {evidence.number}</b> {texts.join(' → ')}
      {notes.length > 0 && <span className="text-quiet"> ({notes.join(', ')})</span>}
    </span>
  );
}

/** A lesion's sizes, its change and what the rule makes of it. A click returns to it in the images. */
export function EvidenceSummary({ evidence, intervalDays, rule, brief, onShow }: SummaryProps): ReactNode {
  const change = changeOf(evidence, intervalDays);
  const suggestion = rule && suggest(rule, evidence, intervalDays);
  // Not a <button>: it must still work inside the disabled form of a submitted read.
  return (
    <div
      role="button"
      tabIndex={0}
      title="Show it in the images"
      data-evidence={evidence.number}
      className={clsx(
        'hover:bg-line/50 min-w-0 flex-1 cursor-pointer rounded px-1.5 text-left text-xs tabular-nums',
        brief ? 'truncate *:mr-2 *:first:block *:first:truncate' : 'grid gap-0.5 py-1',
      )}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => onShow(evidence)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        onShow(evidence);
      }}
    >
      <Figures evidence={evidence} />
      {change && <span>{describeChange(change)}</span>}
      {suggestion && (
        <span className="text-quiet *:align-top" title={GROWTH_RULE_TEXTS[rule].summary}>
          {GROWTH_RULE_TEXTS[rule].name} suggests{' '}
          {suggestion.type ? <ChangeTypeTag type={suggestion.type} /> : 'nothing'}
          {(!brief || !suggestion.type) && `: ${suggestion.reason}`}
        </span>
      )}
    </div>
  );
}
