import type { ReactNode } from 'react';

export function Section(props: { title: string; action?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section aria-label={props.title} className="grid min-w-0 grid-cols-1 content-start gap-3">
      <div className="flex min-h-9 items-center justify-between gap-3 max-md:flex-wrap">
        <h2 className="text-base font-semibold">{props.title}</h2>
        {props.action}
      </div>
      {props.children}
    </section>
  );
}

export const CARD_CLASS = 'rounded-lg border border-line bg-panel p-4';

/** What an empty page says in place of its content: what to do next. */
export function Empty({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="border-line text-quiet grid justify-items-center gap-3 rounded-lg border border-dashed p-8 text-center">
      {children}
    </div>
  );
}

export function Table({ head, children }: { head: ReactNode[]; children: ReactNode }): ReactNode {
  return (
    // Where the table is wider than the window, the keyboard must be able to scroll it.
    <div tabIndex={0} className="border-line bg-panel relative overflow-x-auto rounded-lg border">
      <table className="[&_tbody_tr]:border-line w-full text-left [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-2 [&_tbody_tr]:border-t">
        <thead className="text-quiet text-xs">
          <tr>
            {head.map((title, column) => (
              <th key={column} scope="col" className="font-medium">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
