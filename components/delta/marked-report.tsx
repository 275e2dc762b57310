import clsx from 'clsx';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import type { ReportSpan } from '@/lib/domain/benchmarks/delta/reading/statements';

export const overlaps = (a: ReportSpan, b: ReportSpan): boolean =>
  a.section === b.section && a.start < b.end && b.start < a.end;

interface MarkedReportProps {
  report: Report;
  /** Highlighted, and scrolled to. */
  marked: ReportSpan[];
  /** Underlined with dots. */
  doubted?: ReportSpan[];
  /** What can be chosen. */
  sentences?: ReportSpan[];
  onChoose?(span: ReportSpan): void;
}

const TITLES = { findings: 'Findings', impression: 'Impression' } as const;

/** A report's own text, cut wherever a span begins or ends. */
export function MarkedReport({
  report,
  marked,
  doubted = [],
  sentences = [],
  onChoose,
}: MarkedReportProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const markedKey = JSON.stringify(marked);
  useEffect(() => {
    const [root, first] = [box.current, box.current?.querySelector('mark')];
    // Only this box moves: scrollIntoView would move the page too.
    if (
      root &&
      first &&
      (first.offsetTop < root.scrollTop ||
        first.offsetTop + first.offsetHeight > root.scrollTop + root.clientHeight)
    )
      root.scrollTop = first.offsetTop - root.clientHeight / 3;
  }, [markedKey]);

  function stretch(span: ReportSpan): ReactNode {
    const isIn = (spans: ReportSpan[]): boolean => spans.some((one) => overlaps(one, span));
    const sentence = sentences.find((one) => overlaps(one, span));
    const Tag = isIn(marked) ? 'mark' : 'span';
    return (
      <span
        key={span.start}
        className={clsx(
          isIn(doubted) && 'decoration-warn underline decoration-dotted underline-offset-3',
          sentence && 'hover:bg-raised cursor-pointer',
        )}
        {...(sentence && {
          role: 'button',
          tabIndex: 0,
          onClick: () => onChoose?.(sentence),
          onFocus: () => onChoose?.(sentence),
        })}
      >
        <Tag className={clsx(Tag === 'mark' && 'bg-accent/30 text-ink rounded-xs')}>
          {report[span.section].slice(span.start, span.end)}
        </Tag>
      </span>
    );
  }

  return (
    <div
      ref={box}
      tabIndex={sentences.length > 0 ? undefined : 0}
      className="relative grid max-h-[52vh] content-start gap-2 overflow-y-auto text-[0.8125rem] leading-normal"
    >
      {(['findings', 'impression'] as const).map((section) => {
        const own = [...marked, ...doubted, ...sentences].filter((span) => span.section === section);
        const cuts = [
          ...new Set([0, report[section].length, ...own.flatMap(({ start, end }) => [start, end])]),
        ].sort((a, b) => a - b);
        return (
          report[section] && (
            <p key={section} className="written">
              <span className="text-quiet font-semibold">{TITLES[section]}. </span>
              {cuts.slice(1).map((end, at) => stretch({ section, start: cuts[at], end }))}
            </p>
          )
        );
      })}
    </div>
  );
}
