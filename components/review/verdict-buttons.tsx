import { Check, Pencil, X } from 'lucide-react';
import { Toolbar } from 'radix-ui';
import type { KeyboardEvent, ReactNode } from 'react';
import type { EventVerdict } from '@/lib/domain/study/response';
import { buttonClass } from '../ui/button';
import { answeringKey, CHOICES_FOCUS_CLASS, releaseKeyboard } from '../ui/choices';

const VERDICT_KEYS = new Map<string | null, 'accepted' | 'rejected'>([
  ['y', 'accepted'],
  ['n', 'rejected'],
]);

/** One stop of Tab for each event, at which Y accepts and N rejects, as they answer the rubric. */
export function VerdictButtons(props: {
  verdict: EventVerdict['verdict'] | undefined;
  isEditing: boolean;
  onSettle(verdict: 'accepted' | 'rejected'): void;
  onCorrect(): void;
}): ReactNode {
  const { verdict, onSettle } = props;
  function onKeyDown(event: KeyboardEvent): void {
    const chosen = VERDICT_KEYS.get(answeringKey(event));
    if (!chosen) return;
    event.preventDefault();
    onSettle(chosen);
  }
  const className = buttonClass('plain', true);
  return (
    <Toolbar.Root
      data-answers
      aria-label="Verdict"
      className={`${CHOICES_FOCUS_CLASS} flex gap-1 justify-self-start`}
      onKeyDown={onKeyDown}
      onClick={releaseKeyboard}
    >
      <Toolbar.Button
        className={className}
        aria-pressed={verdict === 'accepted'}
        onClick={() => onSettle('accepted')}
      >
        <Check aria-hidden /> Accept
      </Toolbar.Button>
      <Toolbar.Button
        className={className}
        aria-pressed={verdict === 'corrected'}
        aria-expanded={props.isEditing}
        onClick={props.onCorrect}
      >
        <Pencil aria-hidden /> Correct
      </Toolbar.Button>
      <Toolbar.Button
        className={className}
        aria-pressed={verdict === 'rejected'}
        onClick={() => onSettle('rejected')}
      >
        <X aria-hidden /> Reject
      </Toolbar.Button>
    </Toolbar.Root>
  );
}
