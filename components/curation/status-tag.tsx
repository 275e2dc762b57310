import clsx from 'clsx';
import { Check, Circle, Pencil, Scale, Stethoscope, X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { STATUS_LABELS, type CurationStatus } from '@/lib/domain/curation/verdict';

const LOOKS: Record<CurationStatus, { Icon: LucideIcon; colour: string }> = {
  open: { Icon: Circle, colour: 'text-quiet' },
  accepted: { Icon: Check, colour: 'text-good' },
  edited: { Icon: Pencil, colour: 'text-accent' },
  rejected: { Icon: X, colour: 'text-bad' },
  escalated: { Icon: Stethoscope, colour: 'text-warn' },
  disputed: { Icon: Scale, colour: 'text-warn' },
};

export function StatusTag({ status }: { status: CurationStatus }): ReactNode {
  const { Icon, colour } = LOOKS[status];
  return (
    <span className={clsx('inline-flex items-center gap-1 text-xs font-medium whitespace-nowrap', colour)}>
      <Icon aria-hidden className="size-3.5" />
      {STATUS_LABELS[status]}
    </span>
  );
}
