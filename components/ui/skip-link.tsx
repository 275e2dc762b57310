import type { ReactNode } from 'react';
import { buttonClass } from './button';

/** The first stop of Tab on a page. It passes all navigation, to the last `Content`. */
export function SkipLink(): ReactNode {
  return (
    <button
      type="button"
      className={`${buttonClass('primary')} fixed top-1.5 left-2 z-30 not-focus:-top-20 print:hidden`}
      onClick={() => [...document.querySelectorAll<HTMLElement>('[data-content]')].at(-1)?.focus()}
    >
      Skip to the content
    </button>
  );
}

/** What a frame's navigation leads to. */
export function Content({ children }: { children: ReactNode }): ReactNode {
  return (
    <div data-content tabIndex={-1} className="grid grid-cols-1 gap-6 outline-none">
      {children}
    </div>
  );
}
