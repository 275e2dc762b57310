import { useMutation } from '@tanstack/react-query';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { discardDrafts, draftsOf, hasUnheldDrafts, useDrafts, type Draft } from '@/lib/client/drafts';
import { signOutAndClear } from '@/lib/client/shared-computer';
import { useSaveQueue } from '@/lib/client/use-save-queue';
import { useUser } from '../account/signed-in';
import { Button, buttonClass } from '../ui/button';
import { Tick } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { ErrorNotice } from '../ui/notice';

const DRAFT_LABELS: Record<Draft['kind'], string> = {
  masks: 'Corrections of masks',
  decision: 'A decision',
  lexicon: 'Changes to a lexicon',
  measurements: 'Measurements that no answer uses yet',
};

/** Saves, signs out and clears this computer. What cannot be saved is listed first, and goes only if its author says so. */
export function SignOut(): ReactNode {
  const user = useUser();
  const queue = useSaveQueue();
  const drafts = useDrafts(user.id);
  const [isAsking, setAsking] = useState(false);
  const [discards, setDiscards] = useState(false);
  const leave = useMutation({
    mutationFn: () =>
      signOutAndClear(() => {
        if (!discards) return;
        queue.discardAll();
        discardDrafts(user.id);
      }),
  });
  const start = useMutation({
    async mutationFn() {
      // The second round takes up another tab's edit of an answer that this tab has just saved.
      await queue.catchUp();
      await queue.catchUp();
      if (queue.status === 'saved' && draftsOf(user.id).length === 0) await leave.mutateAsync();
      else setAsking(true);
    },
  });
  function close(): void {
    setAsking(false);
    setDiscards(false);
    leave.reset();
  }
  const unsaved = new Map(
    [
      ...queue.unsavedAssignments.map((id) => ({ label: 'Answers in a case', page: `/read/${id}` })),
      ...drafts.map(({ kind, page }) => ({ label: DRAFT_LABELS[kind], page })),
    ].map((work) => [work.label + work.page, work]),
  );
  const hasUnheld = queue.hasUnheld || hasUnheldDrafts(user.id);
  const isBusy = start.isPending || leave.isPending || leave.isSuccess;
  return (
    <>
      <Button small disabled={isBusy} onClick={() => start.mutate()}>
        {user.kind === 'demo' ? 'Change role' : 'Sign out'}
      </Button>
      <Dialog
        title={unsaved.size > 0 ? 'Some of your work is not saved' : 'You are still signed in'}
        open={isAsking || leave.isError}
        onClose={close}
      >
        {unsaved.size > 0 && (
          <>
            <p>
              {queue.status === 'held' && 'The server cannot be reached. '}
              {hasUnheld
                ? 'This is only in this tab, and is lost if you sign out.'
                : 'This is only on this computer. If you sign out, it waits here until you sign in here again.'}
            </p>
            <ul className="grid gap-2">
              {[...unsaved].map(([key, { label, page }]) => (
                <li key={key} className="flex items-center justify-between gap-2">
                  {label}
                  <Link href={page} onClick={close} className={buttonClass('plain', true)}>
                    Open
                  </Link>
                </li>
              ))}
            </ul>
            <Tick
              label="Discard it, and leave nothing on this computer"
              value={discards}
              onChange={setDiscards}
            />
          </>
        )}
        <ErrorNotice error={leave.error} />
        <div className="flex flex-wrap justify-end gap-2">
          <Button disabled={isBusy || (hasUnheld && !discards)} onClick={() => leave.mutate()}>
            {unsaved.size === 0
              ? 'Sign out'
              : discards
                ? 'Discard and sign out'
                : 'Keep it here and sign out'}
          </Button>
          <Button tone="primary" onClick={close}>
            Stay signed in
          </Button>
        </div>
      </Dialog>
    </>
  );
}
