import { useMutation } from '@tanstack/react-query';
import { Flag } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { call, useAction } from '@/lib/client/api';
import { reportActiveTime } from '@/lib/client/use-active-time';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import { FLAG_REASON_LABELS, FLAG_REASONS, type FlagReason } from '@/lib/domain/study/design';
import { Button } from '../ui/button';
import { Choices } from '../ui/choices';
import { Dialog } from '../ui/dialog';
import { TextArea } from '../ui/field';
import { ErrorNotice } from '../ui/notice';
import { useMoveOn, useSavedRevisions } from './use-move-on';

function FlagForm({ assignment, onDone }: { assignment: Assignment; onDone(): void }): ReactNode {
  const { id: assignmentId, flag, state } = assignment;
  const [reason, setReason] = useState(flag?.reason ?? null);
  const [note, setNote] = useState(flag?.note ?? '');
  const savedRevisions = useSavedRevisions(assignment);
  const moveOn = useMoveOn(assignment);
  const setFlag = useAction(readingApi.flag, onDone);
  const skip = useMutation({
    async mutationFn(reason: FlagReason) {
      await Promise.all([savedRevisions(), reportActiveTime(assignmentId)]);
      await moveOn((await call(readingApi.skip, { assignmentId, reason, note })).nextAssignmentId);
    },
  });
  const isBusy = setFlag.isPending || skip.isPending || skip.isSuccess;
  const isReady = !isBusy && reason !== null && (reason !== 'other' || note.trim() !== '');
  return (
    <>
      <p className="text-quiet">Choose a reason.</p>
      <Choices
        label="Reason"
        choices={FLAG_REASONS.map((value) => ({ value, label: FLAG_REASON_LABELS[value] }))}
        value={reason}
        onChoose={setReason}
      />
      <TextArea
        aria-label="Note for the PI"
        placeholder={`Note for the PI${reason === 'other' ? '' : ' (optional)'}`}
        maxLength={1000}
        value={note}
        onText={setNote}
      />
      <p className="text-quiet text-xs">
        The PI sees either. A flagged case stays yours. A skipped one leaves your list for good.
      </p>
      <ErrorNotice error={setFlag.error ?? skip.error} />
      <div className="flex gap-2">
        <Button
          tone="primary"
          disabled={!isReady}
          onClick={() => reason && setFlag.mutate({ assignmentId, flag: { reason, note } })}
        >
          Flag and keep it
        </Button>
        {state !== 'submitted' && (
          <Button disabled={!isReady} onClick={() => reason && skip.mutate(reason)}>
            Skip this case
          </Button>
        )}
        {flag && (
          <Button
            tone="quiet"
            className="ml-auto"
            disabled={isBusy}
            onClick={() => setFlag.mutate({ assignmentId, flag: null })}
          >
            Remove the flag
          </Button>
        )}
      </div>
    </>
  );
}

export function FlagOrSkip({ assignment }: { assignment: Assignment }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (assignment.mode === 'preview') return null;
  return (
    <>
      <Button small tone="quiet" onClick={() => setOpen(true)}>
        <Flag aria-hidden className={assignment.flag ? 'fill-warn text-warn' : undefined} />
        {assignment.flag ? 'Flagged' : 'Flag or skip'}
      </Button>
      <Dialog title={`Flag or skip ${assignment.label}`} open={isOpen} onClose={() => setOpen(false)}>
        <FlagForm assignment={assignment} onDone={() => setOpen(false)} />
      </Dialog>
    </>
  );
}
