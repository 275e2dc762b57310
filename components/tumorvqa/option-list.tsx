import clsx from 'clsx';
import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { letterOf } from '@/lib/domain/benchmarks/tumorvqa/question';

/** A question's options, with the right ones marked, and any wrong one that was chosen. */
export function OptionList({
  options,
  right,
  chosen = [],
}: {
  options: string[];
  right: string[];
  chosen?: string[];
}): ReactNode {
  return (
    <ol aria-label="Options" className="flex flex-wrap gap-1.5 text-xs">
      {options.map((option, place) => {
        const letter = letterOf(place);
        const isRight = right.includes(letter);
        const isMistaken = !isRight && chosen.includes(letter);
        return (
          <li
            key={letter}
            className={clsx(
              'written flex items-center gap-1 rounded-md border px-2 py-0.5',
              isRight
                ? 'border-good/50 text-good'
                : isMistaken
                  ? 'border-bad/50 text-bad'
                  : 'border-line text-quiet',
            )}
          >
            {letter}: {option}
            {isRight && <Check aria-label="right" className="size-3.5" />}
            {isMistaken && <X aria-label="chosen, and wrong" className="size-3.5" />}
          </li>
        );
      })}
    </ol>
  );
}
