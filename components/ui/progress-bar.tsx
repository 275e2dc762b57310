import { Progress } from 'radix-ui';
import type { ReactNode } from 'react';

export function ProgressBar({ label, fraction }: { label: string; fraction: number }): ReactNode {
  const percent = Math.round(100 * Math.min(1, Math.max(0, fraction || 0)));
  return (
    <Progress.Root
      aria-label={label}
      value={percent}
      className="bg-line h-1.5 w-full overflow-hidden rounded-full"
    >
      <Progress.Indicator className="bg-accent h-full" style={{ width: `${percent}%` }} />
    </Progress.Root>
  );
}
