import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { call, useAction } from '@/lib/client/api';
import { noteDraft } from '@/lib/client/drafts';
import { requireSavedCorrections } from '@/lib/client/mask-drafts';
import { reportActiveTime } from '@/lib/client/use-active-time';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import { READER_REOPEN_REASONS } from '@/lib/domain/study/reopening';
import { Button } from '../ui/button';
import { ErrorNotice } from '../ui/notice';
import { OnwardButton } from './onward-button';
import { ReopenDialog } from './reopen-dialog';
import { isDone } from './steps';
import { Unfinished, type StepsProps } from './unfinished';
import { lesionsKey } from './use-lesions';
import { useMoveOn, useSavedRevisions } from './use-move-on';

export function Submit({ assignment, steps, onGoTo }: StepsProps & { assignment: Assignment }): ReactNode {
  const { id: assignmentId, mode, nextAssignmentId } = assignment;
  const queries = useQueryClient();
  const savedRevisions = useSavedRevisions(assignment);
  const moveOn = useMoveOn(assignment);
  const [isListing, setListing] = useState(false);
  const submit = useMutation({
    async mutationFn() {
      await requireSavedCorrections(assignment.masks);
      const [revisions] = await Promise.all([savedRevisions(), reportActiveTime(assignmentId)]);
      const reply = await call(readingApi.submit, { assignmentId, revisions });
      noteDraft(lesionsKey(assignmentId), 'measurements', false);
      await (mode === 'calibration' ? queries.invalidateQueries() : moveOn(reply.nextAssignmentId));
    },
    onError: () => void queries.invalidateQueries(),
  });
  const then =
    mode === 'calibration' ? ' and see the answers' : nextAssignmentId ? ' and open the next case' : '';
  return (
    <>
      <div className="w-full empty:hidden">
        <ErrorNotice error={submit.error} />
      </div>
      <OnwardButton
        tone="primary"
        className="flex-1"
        disabled={submit.isPending || submit.isSuccess}
        onClick={() => (steps.every(isDone) ? submit.mutate() : setListing(true))}
      >
        Submit{then}
      </OnwardButton>
      <Unfinished steps={steps} onGoTo={onGoTo} open={isListing} onClose={() => setListing(false)} />
    </>
  );
}

export function Submitted({ assignment }: { assignment: Assignment }): ReactNode {
  const { id: assignmentId, whyFinal, nextAssignmentId, mode } = assignment;
  const [isAsking, setAsking] = useState(false);
  const reopen = useAction(readingApi.reopen);
  const moveOn = useMoveOn(assignment);
  return (
    <>
      {whyFinal && mode === 'read' && <p className="text-quiet w-full text-xs">{whyFinal}</p>}
      <span className="text-good mr-auto inline-flex items-center gap-1.5">
        <Lock aria-hidden className="size-4" /> Submitted
      </span>
      {!whyFinal && <Button onClick={() => setAsking(true)}>Reopen</Button>}
      <OnwardButton tone="primary" onClick={() => void moveOn(nextAssignmentId)}>
        Continue
      </OnwardButton>
      <ReopenDialog
        open={isAsking}
        reasons={READER_REOPEN_REASONS}
        state={reopen}
        onReason={(reason) => reopen.mutate({ assignmentId, reason })}
        onClose={() => setAsking(false)}
      />
    </>
  );
}
