import { useEffect, useState, type ReactNode } from 'react';
import { hasUnheldDrafts } from '@/lib/client/drafts';
import { useIdleWatch } from '@/lib/client/use-idle-watch';
import type { TimeLeft } from '@/lib/contracts/accounts';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';

const onClock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

export function IdleWarning({
  userId,
  timeLeft,
  onEnded,
}: {
  userId: string;
  timeLeft: TimeLeft;
  onEnded(): void;
}): ReactNode {
  const { state, stay } = useIdleWatch(timeLeft);
  const [isUnderstood, setUnderstood] = useState(false);
  useEffect(() => {
    if (state === 'ended') onEnded();
  }, [state, onEnded]);
  if (typeof state === 'string' || isUnderstood) return null;
  const answer = state.canExtend ? stay : () => setUnderstood(true);
  return (
    <Dialog
      title={state.canExtend ? 'Are you still there?' : 'Your sign-in is a week old'}
      open
      onClose={answer}
    >
      <p>
        You will be signed out in{' '}
        <span role="timer" className="font-semibold tabular-nums">
          {onClock(state.secondsLeft)}
        </span>
        .{' '}
        {hasUnheldDrafts(userId)
          ? 'This browser cannot keep your unsaved work, so save it first.'
          : 'Your edits are kept, and signing in again brings you back to this page.'}
      </p>
      <Button autoFocus tone="primary" onClick={answer}>
        {state.canExtend ? 'Stay signed in' : 'Go on until then'}
      </Button>
    </Dialog>
  );
}
