import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { call } from '@/lib/client/api';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import { Button } from '../ui/button';
import { ErrorNotice } from '../ui/notice';
import { useSavedRevisions } from './use-move-on';

/** Stands in DeltaMed's place until the reader has finished without it. */
export function UnaidedLock({
  assignment,
  isFinished,
}: {
  assignment: Assignment;
  isFinished: boolean;
}): ReactNode {
  const queries = useQueryClient();
  const savedRevisions = useSavedRevisions(assignment);
  const lock = useMutation({
    mutationFn: async () =>
      call(readingApi.lockUnaided, { assignmentId: assignment.id, revisions: await savedRevisions() }),
    onSettled: () => queries.invalidateQueries(),
  });
  return (
    <div className="grid gap-3 p-3">
      <p>In this study DeltaMed comes after your own read.</p>
      <p className="text-quiet">
        Locking puts your answers on record as unaided. You can then run DeltaMed and change them, and both
        sets are kept.
      </p>
      <Button tone="primary" disabled={!isFinished || lock.isPending} onClick={() => lock.mutate()}>
        <Lock aria-hidden /> {isFinished ? 'Lock my unaided read' : 'Finish the other steps first'}
      </Button>
      <ErrorNotice error={lock.error} />
    </div>
  );
}
