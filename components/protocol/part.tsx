import type { ReactNode } from 'react';
import { CARD_CLASS } from '../ui/layout';

export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className={`${CARD_CLASS} grid min-w-0 gap-4`}>
      <h3 className="font-semibold">{title}</h3>
      {children}
    </section>
  );
}

export const ROW_CLASS = 'grid grid-cols-3 gap-4 [&_:is(input,select)]:min-w-0';
