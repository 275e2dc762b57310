import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { TumorOverview } from '@/lib/contracts/tumorvqa';
import { LEVEL_LABELS, LEVELS, SUBTYPE_NAMES, SUBTYPES } from '@/lib/domain/benchmarks/tumorvqa/subtypes';
import { CARD_CLASS } from '../ui/layout';
import { count } from '../ui/wording';
import type { Browsing } from './question-browser';

type Row = TumorOverview['subtypes'][number];
const totalOf = (rows: Row[], of: (row: Row) => number = (row) => row.derived + row.imported): number =>
  rows.reduce((sum, row) => sum + of(row), 0);

/** How many questions each subtype has. Those without any are shown too, since they say which masks are lacking. */
export function Coverage({
  subtypes,
  onBrowse,
}: {
  subtypes: Row[];
  onBrowse(filter: Omit<Browsing, 'from'>): void;
}): ReactNode {
  if (subtypes.length === 0) return null;
  const flagged = totalOf(subtypes, (row) => row.flagged);
  return (
    <section aria-label="Questions by subtype" className={clsx(CARD_CLASS, 'grid gap-3')}>
      <h3 className="font-semibold">
        {count(totalOf(subtypes), 'question')}
        <span className="text-quiet font-normal">
          {' '}
          · {totalOf(subtypes, (row) => row.derived).toLocaleString('en')} derived ·{' '}
          {totalOf(subtypes, (row) => row.imported).toLocaleString('en')} imported
          {flagged > 0 && (
            <>
              {' · '}
              <button
                type="button"
                className="text-warn hover:underline"
                onClick={() => onBrowse({ show: 'flagged' })}
              >
                {flagged.toLocaleString('en')} flagged
              </button>
            </>
          )}
        </span>
      </h3>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(12rem,1fr))] items-start gap-x-6 gap-y-3 text-xs">
        {LEVELS.map((level) => {
          const rows = subtypes.filter((row) => row.level === level);
          const unasked = SUBTYPE_NAMES.filter(
            (name) => SUBTYPES[name].level === level && !subtypes.some(({ subtype }) => subtype === name),
          );
          return (
            <ul key={level} aria-label={LEVEL_LABELS[level]} className="grid gap-1">
              <li className="border-line flex justify-between gap-2 border-b pb-1 font-semibold">
                {LEVEL_LABELS[level]}{' '}
                <span className="tabular-nums">{totalOf(rows).toLocaleString('en')}</span>
              </li>
              {rows.map((row) => (
                <li key={row.subtype} className="flex justify-between gap-2">
                  <button
                    type="button"
                    className="written text-accent text-left hover:underline"
                    onClick={() => onBrowse({ show: 'all', subtype: row.subtype })}
                  >
                    {row.subtype}
                  </button>
                  <span className="tabular-nums">{totalOf([row]).toLocaleString('en')}</span>
                </li>
              ))}
              {unasked.map((name) => (
                <li key={name} className="text-quiet flex justify-between gap-2">
                  {name} <span>–</span>
                </li>
              ))}
            </ul>
          );
        })}
      </div>
    </section>
  );
}
