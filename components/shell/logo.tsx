import { Triangle } from 'lucide-react';
import type { ReactNode } from 'react';

export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-[0.4em] font-semibold tracking-tight">
      <Triangle aria-hidden className="text-accent size-[1em]" strokeWidth={3} />
      DeltaRead
    </span>
  );
}
