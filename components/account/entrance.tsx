import type { ReactNode } from 'react';
import { Logo } from '../shell/logo';

/** Around the pages that need no account. */
export function Entrance({ children }: { children: ReactNode }): ReactNode {
  return (
    <main data-content className="mx-auto grid min-h-screen max-w-3xl grid-cols-1 content-center gap-6 p-6">
      <div className="grid gap-1 text-center">
        <h1 className="text-3xl">
          <Logo />
        </h1>
        <p className="text-quiet">Build and validate CT benchmarks</p>
      </div>
      <div className="flex flex-wrap items-start justify-center gap-4 *:w-[22rem]">{children}</div>
    </main>
  );
}
