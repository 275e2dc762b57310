import { useMemo, type ReactNode } from 'react';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { diffWords } from '@/lib/domain/word-diff';

function SectionDiff({ title, before, after }: { title: string; before: string; after: string }): ReactNode {
  const stretches = useMemo(() => diffWords(before, after), [before, after]);
  if (stretches.length === 0) return null;
  return (
    <p className="written">
      <span className="text-quiet font-semibold">{title}. </span>
      {stretches.map(({ change, text }, place) =>
        change === 'kept' ? (
          text
        ) : change === 'removed' ? (
          <del key={place} className="text-bad bg-bad/10 mr-1">
            {text}
          </del>
        ) : (
          <ins key={place} className="text-good bg-good/10">
            {text}
          </ins>
        ),
      )}
    </p>
  );
}

/** What was taken out is struck through, and what was put in is underlined. */
export function ReportDiff(props: { given: Report; edited: Report; changedOnly?: boolean }): ReactNode {
  const { given, edited, changedOnly } = props;
  const section = (title: string, key: keyof Report): ReactNode =>
    !(changedOnly && given[key] === edited[key]) && (
      <SectionDiff title={title} before={given[key]} after={edited[key]} />
    );
  return (
    <div className="grid gap-1.5 text-[0.8125rem] leading-snug">
      {section('Findings', 'findings')}
      {section('Impression', 'impression')}
    </div>
  );
}
