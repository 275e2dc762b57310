import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Attention } from '@/lib/domain/benchmarks/delta/cross-check';
import { ChangeTypeTag } from '../ui/change-type';

export function Flags({ flags }: { flags: string[] }): ReactNode {
  return (
    flags.length > 0 && (
      <p className="text-warn flex gap-1.5 text-xs">
        <TriangleAlert aria-label="Flagged" className="mt-px size-3.5 shrink-0" />
        {flags.join(' ')}
      </p>
    )
  );
}

export function AttentionNote({ attention: { flags, unlisted } }: { attention: Attention }): ReactNode {
  return (
    <div className="text-quiet grid gap-1 text-xs empty:hidden">
      {flags.some((own) => own.length > 0) && (
        <p>
          Events that an automatic cross-check flagged come first. Any event can be wrong, and so can a flag.
        </p>
      )}
      {unlisted.length > 0 && (
        <>
          <p>An automatic reading also has these, which the list lacks:</p>
          <ul aria-label="Not in the list" className="grid gap-0.5">
            {unlisted.map(({ type, text }, place) => (
              <li key={place} className="written text-ink flex items-start gap-2">
                <ChangeTypeTag type={type} /> {text}
              </li>
            ))}
          </ul>
        </>
      )}
    </div>
  );
}
