import type { KeyboardEvent, ReactNode } from 'react';
import type { Curation } from '@/lib/domain/curation/edited';
import { COMMON_REJECTIONS } from '@/lib/domain/curation/verdict';
import { Button } from '../ui/button';
import { TextArea } from '../ui/field';

interface VerdictFieldsProps {
  value: Curation;
  /** Takes the keyboard as it appears. */
  focus: boolean;
  onChange(value: Curation): void;
  /** By Enter, or by choosing a reason. */
  onDone(value: Curation): void;
}

/** What goes with a verdict: the new wording, the reason, or a note. */
export function VerdictFields({ value, focus, onChange, onDone }: VerdictFieldsProps): ReactNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (
      event.key !== 'Enter' ||
      event.shiftKey ||
      event.ctrlKey ||
      event.metaKey ||
      event.nativeEvent.isComposing
    )
      return;
    event.preventDefault();
    onDone(value);
  };
  const field = (
    label: string,
    name: 'question' | 'answer' | 'reason',
    isFirst: boolean,
    more: object = {},
  ): ReactNode => (
    <label className="text-quiet grid gap-0.5 text-xs">
      {label}
      <TextArea
        key={`${value.verdict} ${focus}`}
        rows={1}
        className="text-ink text-sm"
        autoFocus={focus && isFirst}
        value={value[name]}
        onFocus={({ target }) =>
          focus && target.setSelectionRange(name === 'reason' ? 0 : target.value.length, target.value.length)
        }
        onText={(text) => onChange({ ...value, [name]: text })}
        onKeyDown={onKeyDown}
        {...more}
      />
    </label>
  );
  if (value.verdict === 'edited')
    return (
      <div className="grid gap-2">
        {field('Edited question', 'question', true)}
        {field('Edited answer', 'answer', false)}
      </div>
    );
  if (value.verdict === 'escalated') return field('Note for the physician', 'reason', true);
  if (value.verdict !== 'rejected') return null;

  // A digit picks a reason only in place of the whole text, so that one can still be typed into a sentence.
  function onReasonKey(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { selectionStart, selectionEnd, value: typed } = event.currentTarget;
    const reason =
      /^[1-9]$/.test(event.key) &&
      selectionEnd - selectionStart === typed.length &&
      COMMON_REJECTIONS.at(Number(event.key) - 1);
    if (!reason) return onKeyDown(event);
    event.preventDefault();
    onDone({ ...value, reason });
  }
  return (
    <div className="grid gap-2">
      <div className="flex flex-wrap gap-1">
        {COMMON_REJECTIONS.map((reason, place) => (
          <Button
            small
            key={reason}
            tabIndex={-1}
            aria-pressed={value.reason === reason}
            onClick={() => onDone({ ...value, reason })}
          >
            <kbd className="text-quiet">{place + 1}</kbd> {reason}
          </Button>
        ))}
      </div>
      {field('Reason', 'reason', true, { onKeyDown: onReasonKey })}
    </div>
  );
}
