import clsx from 'clsx';
import { Check, CircleAlert, Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChangeEvent } from '@/lib/domain/benchmarks/delta/change-event';
import type { PairScore } from '@/lib/domain/benchmarks/delta/metrics';
import type { DeltaText } from '@/lib/domain/benchmarks/delta/score';
import { ChangeTypeTag } from '../ui/change-type';
import { ReportText } from '../ui/report-text';
import type { UnitViewProps } from './benchmark-view';

const OUTCOMES = {
  matched: { word: 'Matched', Icon: Check, row: 'border-good bg-good/8', text: 'text-good' },
  wrongType: { word: 'Wrong type', Icon: CircleAlert, row: 'border-warn bg-warn/8', text: 'text-warn' },
  missed: { word: 'Missed', Icon: Minus, row: 'border-accent bg-accent/8', text: 'text-accent' },
  invented: { word: 'Invented', Icon: Plus, row: 'border-bad bg-bad/8', text: 'text-bad' },
};

interface Row {
  outcome: keyof typeof OUTCOMES;
  reference?: ChangeEvent;
  prediction?: ChangeEvent;
}

const COLUMNS = 'grid grid-cols-[7rem_1fr_1fr] items-start gap-3 border-l-2 px-2';

function Event({ event }: { event: ChangeEvent | undefined }): ReactNode {
  return (
    <span role="cell" className="written flex items-center gap-2">
      {event && (
        <span className="flex w-24 shrink-0">
          <ChangeTypeTag type={event.type} />
        </span>
      )}
      {event?.text}
    </span>
  );
}

export function DeltaUnit({
  reference,
  prediction,
  detail,
}: UnitViewProps<DeltaText, DeltaText, PairScore>): ReactNode {
  const rows: Row[] = [
    ...detail.matched.map((pair): Row => ({
      ...pair,
      outcome: pair.reference.type === pair.prediction.type ? 'matched' : 'wrongType',
    })),
    ...detail.missed.map((event): Row => ({ outcome: 'missed', reference: event })),
    ...detail.invented.map((event): Row => ({ outcome: 'invented', prediction: event })),
  ];
  return (
    <>
      {rows.length === 0 ? (
        <p className="text-quiet">Neither the reference nor the prediction holds an event.</p>
      ) : (
        <div role="table" aria-label="Events" className="grid gap-0.5">
          <div role="row" className={clsx(COLUMNS, 'text-quiet border-transparent text-xs')}>
            {['Outcome', 'Reference', 'Prediction'].map((title) => (
              <span key={title} role="columnheader">
                {title}
              </span>
            ))}
          </div>
          {rows.map((row, at) => {
            const { word, Icon, row: colour, text } = OUTCOMES[row.outcome];
            return (
              <div
                key={at}
                role="row"
                data-outcome={row.outcome}
                className={clsx(COLUMNS, 'rounded-r py-1', colour)}
              >
                <span
                  role="cell"
                  className={clsx('flex items-center gap-1 self-center text-xs font-semibold', text)}
                >
                  <Icon aria-hidden className="size-3.5" /> {word}
                </span>
                <Event event={row.reference} />
                <Event event={row.prediction} />
              </div>
            );
          })}
        </div>
      )}
      {(reference.report || prediction?.report) && (
        <details>
          <summary className="text-quiet text-xs">The reports</summary>
          <div className={clsx(COLUMNS, 'border-transparent pt-2')}>
            <span />
            {[reference.report, prediction?.report].map((report, at) => (
              <div key={at}>{report && <ReportText report={report} />}</div>
            ))}
          </div>
        </details>
      )}
    </>
  );
}
