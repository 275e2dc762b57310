import clsx from 'clsx';
import { CircleCheck, CirclePlus, Equal, TrendingDown, TrendingUp, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChangeType } from '@/lib/domain/benchmarks/delta/change-event';

const LOOKS: Record<ChangeType, { word: string; Icon: LucideIcon; colour: string }> = {
  NEW: { word: 'New', Icon: CirclePlus, colour: 'text-rose-300' },
  RESOLVED: { word: 'Resolved', Icon: CircleCheck, colour: 'text-emerald-300' },
  INCREASED: { word: 'Increased', Icon: TrendingUp, colour: 'text-amber-300' },
  DECREASED: { word: 'Decreased', Icon: TrendingDown, colour: 'text-sky-300' },
  STABLE: { word: 'Stable', Icon: Equal, colour: 'text-slate-300' },
};

/** A change type has one colour, icon and word everywhere. */
export function ChangeTypeTag({ type }: { type: ChangeType }): ReactNode {
  const { word, Icon, colour } = LOOKS[type];
  return (
    <span className={clsx('inline-flex items-center gap-1 text-xs font-semibold whitespace-nowrap', colour)}>
      <Icon aria-hidden className="size-3.5" />
      {word}
    </span>
  );
}
