import type { CSSProperties, ReactNode } from 'react';

/** The whole screen for one case: a header, then the images and the task. In a narrow or zoomed window they stack. */
export function Room({ taskWidth, children }: { taskWidth: string; children: ReactNode }): ReactNode {
  return (
    <main
      style={{ '--task-width': taskWidth } as CSSProperties}
      className="grid grid-cols-1 grid-rows-[auto_max(85vh,24rem)_auto] md:h-screen md:grid-cols-[minmax(0,1fr)_var(--task-width)] md:grid-rows-[auto_minmax(0,1fr)] md:overflow-hidden"
    >
      {children}
    </main>
  );
}

export function RoomHeader({ children }: { children: ReactNode }): ReactNode {
  return (
    <header className="border-line bg-panel col-span-full flex min-h-10 items-center gap-2 border-b px-2 max-lg:flex-wrap">
      {children}
    </header>
  );
}
