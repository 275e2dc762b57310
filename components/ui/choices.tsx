import clsx from 'clsx';
import { RadioGroup } from 'radix-ui';
import type { KeyboardEvent, MouseEvent, ReactNode } from 'react';

export interface Choice<Value> {
  value: Value;
  label: ReactNode;
  /** Picks it while the group has the keyboard. */
  key?: string;
}

interface ChoicesProps<Value> {
  label: string;
  choices: Choice<Value>[];
  value: Value | null;
  onChoose(value: Value): void;
  /** One choice a line, for long labels. */
  stacked?: boolean;
}

/** Outlines the answers that keys would choose from. */
export const CHOICES_FOCUS_CLASS =
  'has-focus-visible:outline-accent/50 rounded-md outline-offset-2 has-focus-visible:outline-2';

/**
 * Digits and arrows also work the images, so a click gives the keyboard back: otherwise reaching for the lung
 * window would record a 2.
 */
export function releaseKeyboard({ detail, target }: MouseEvent): void {
  if (detail > 0) (target as Element).closest('button')?.blur();
}

/** The key that would answer, in lower case. A locked form's groups still take the focus, but no answer. */
export function answeringKey({ key, ctrlKey, metaKey, altKey, currentTarget }: KeyboardEvent): string | null {
  return ctrlKey || metaKey || altKey || currentTarget.closest('fieldset:disabled')
    ? null
    : key.toLowerCase();
}

/** A radio group with nothing preselected. */
export function Choices<Value>({ label, choices, value, onChoose, stacked }: ChoicesProps<Value>): ReactNode {
  function onKeyDown(event: KeyboardEvent): void {
    const place = choices.findIndex(({ key }) => key === answeringKey(event));
    if (place < 0) return;
    event.preventDefault();
    onChoose(choices[place].value);
    event.currentTarget.querySelectorAll<HTMLElement>('[role=radio]')[place].focus();
  }
  return (
    <RadioGroup.Root
      data-answers
      aria-label={label}
      value={String(choices.findIndex((choice) => choice.value === value))}
      onValueChange={(place) => onChoose(choices[Number(place)].value)}
      onKeyDown={onKeyDown}
      className={clsx(CHOICES_FOCUS_CLASS, stacked ? 'grid' : 'flex flex-wrap gap-1')}
    >
      {choices.map((choice, place) => (
        <RadioGroup.Item
          key={place}
          value={String(place)}
          onClick={releaseKeyboard}
          className={clsx(
            'written group flex min-h-6 items-center gap-1.5 rounded-md border px-2 text-left text-[0.8125rem]',
            'aria-checked:border-accent aria-checked:bg-accent/20 enabled:hover:border-edge aria-checked:text-white',
            stacked ? 'border-transparent pl-1' : 'border-line bg-raised py-1',
          )}
        >
          {choice.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
