import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import type { ReportSpan } from '@/lib/domain/benchmarks/delta/reading/statements';

export interface Mark {
  span: ReportSpan;
  /** Says in words what its colour says. */
  title: string;
  className: string;
}

const TITLES = { findings: 'Findings', impression: 'Impression' };

function marked(text: string, marks: Mark[]): ReactNode[] {
  const cuts = [...new Set([0, text.length, ...marks.flatMap(({ span }) => [span.start, span.end])])].sort(
    (a, b) => a - b,
  );
  return cuts.slice(1).map((end, at) => {
    const words = text.slice(cuts[at], end);
    const over = marks.filter(({ span }) => span.start <= cuts[at] && end <= span.end);
    return over.length === 0 ? (
      words
    ) : (
      <mark
        key={end}
        title={[...new Set(over.map(({ title }) => title))].join('\n')}
        className={clsx('text-ink rounded-xs', over[0].className)}
      >
        {words}
      </mark>
    );
  });
}

/** Where marks overlap, the first gives the colour. */
export function MarkedReport({ report, marks }: { report: Report; marks: Mark[] }): ReactNode {
  return (
    <div className="grid content-start gap-1.5 text-[0.8125rem] leading-relaxed">
      {(['findings', 'impression'] as const).map(
        (section) =>
          report[section] && (
            <p key={section} className="written">
              <span className="text-quiet font-semibold">{TITLES[section]}. </span>
              {marked(
                report[section],
                marks.filter(({ span }) => span.section === section),
              )}
            </p>
          ),
      )}
    </div>
  );
}
