import type { ReactNode } from 'react';
import { REOPEN_REASON_LABELS, type ReopenReason } from '@/lib/domain/study/reopening';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { ErrorNotice } from '../ui/notice';

interface ReopenDialogProps<Reason> {
  open: boolean;
  reasons: readonly Reason[];
  state: { isPending: boolean; error: Error | null };
  onReason(reason: Reason): void;
  onClose(): void;
}

export function ReopenDialog<Reason extends ReopenReason>(props: ReopenDialogProps<Reason>): ReactNode {
  return (
    <Dialog title="Why reopen this read?" open={props.open} onClose={props.onClose}>
      <p className="text-quiet">The reason is recorded, and the earlier answers are kept as revisions.</p>
      {props.reasons.map((reason) => (
        <Button key={reason} disabled={props.state.isPending} onClick={() => props.onReason(reason)}>
          {REOPEN_REASON_LABELS[reason]}
        </Button>
      ))}
      <ErrorNotice error={props.state.error} />
    </Dialog>
  );
}
