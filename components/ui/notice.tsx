import clsx from 'clsx';
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const TONES = {
  info: { Icon: Info, colour: 'border-line [&>svg]:text-quiet' },
  warn: { Icon: TriangleAlert, colour: 'border-warn/40 bg-warn/5 [&>svg]:text-warn' },
  bad: { Icon: CircleAlert, colour: 'border-bad/50 bg-bad/5 [&>svg]:text-bad' },
};

export function Notice({
  tone = 'info',
  children,
}: {
  tone?: keyof typeof TONES;
  children: ReactNode;
}): ReactNode {
  const { Icon, colour } = TONES[tone];
  return (
    <div
      role={tone === 'bad' ? 'alert' : undefined}
      aria-live={tone === 'bad' ? undefined : 'polite'}
      className={clsx('flex gap-2 rounded-md border px-3 py-2', colour)}
    >
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
      <div className="written min-w-0 flex-1">{children}</div>
    </div>
  );
}

export function ErrorNotice({ error }: { error: Error | null }): ReactNode {
  return error && <Notice tone="bad">{error.message}</Notice>;
}

export function Badge({ warn = false, children }: { warn?: boolean; children: ReactNode }): ReactNode {
  const colour = warn ? 'border-warn/40 text-warn' : 'border-line text-quiet';
  return (
    <span className={clsx('rounded border px-1.5 py-px text-xs font-normal whitespace-nowrap', colour)}>
      {children}
    </span>
  );
}
