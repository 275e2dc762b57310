import { useId, useState, type ReactNode } from 'react';
import { Field, INPUT_CLASS } from './field';

interface Control<Value> {
  label: string;
  hint?: string;
  value: Value;
  onChange(value: Value): void;
}

export function Pick<Value extends string | null>(
  props: Control<Value> & { options: [Value, string][] },
): ReactNode {
  const { label, hint, value, options, onChange } = props;
  const id = useId();
  return (
    <div className="grid min-w-0 grid-cols-1 content-start gap-1">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <select
        id={id}
        aria-describedby={hint && `${id}-hint`}
        className={`${INPUT_CLASS} h-[2.125rem]`}
        value={options.findIndex(([option]) => option === value)}
        onChange={({ target }) => onChange(options[Number(target.value)][0])}
      >
        {options.map(([, text], place) => (
          <option key={place} value={place}>
            {text}
          </option>
        ))}
      </select>
      {hint && (
        <p id={`${id}-hint`} className="text-quiet text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

interface CountProps extends Control<number | null> {
  min: number;
  max: number;
  /** What an empty box means. Without it, the box needs a number. */
  blank?: string;
}

/** What is typed counts only while it is a whole number in range; leaving the box shows the number that counts. */
export function Count({ label, hint, value, min, max, blank, onChange }: CountProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const fits = (text: string): boolean =>
    text === '' ? blank !== undefined : /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max;
  const isWrong = typed !== null && !fits(typed);
  return (
    <Field
      label={label}
      hint={isWrong ? `A whole number from ${min} to ${max.toLocaleString('en')}.` : hint}
      inputMode="numeric"
      placeholder={blank}
      aria-invalid={isWrong}
      value={typed ?? value ?? ''}
      onBlur={() => setTyped(null)}
      onChange={({ target }) => {
        const text = target.value.trim();
        setTyped(text);
        if (fits(text)) onChange(text === '' ? null : Number(text));
      }}
    />
  );
}

export function Tick({ label, value, onChange }: Control<boolean>): ReactNode {
  return (
    <label className="flex min-h-6 items-center gap-2">
      <input
        type="checkbox"
        className="accent-accent size-4 shrink-0"
        checked={value}
        onChange={({ target }) => onChange(target.checked)}
      />
      {label}
    </label>
  );
}

export function TickGroup({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <fieldset>
      <legend className="mb-1 font-medium">{label}</legend>
      <div className="flex flex-wrap gap-x-5 gap-y-1">{children}</div>
    </fieldset>
  );
}

export function Ticks<Value extends string>(
  props: Control<Value[]> & { options: [Value, string][] },
): ReactNode {
  const { label, value, options, onChange } = props;
  const toggled = (one: Value, isOn: boolean): Value[] =>
    options.map(([option]) => option).filter((option) => (option === one ? isOn : value.includes(option)));
  return (
    <TickGroup label={label}>
      {options.map(([option, text]) => (
        <Tick
          key={option}
          label={text}
          value={value.includes(option)}
          onChange={(isOn) => onChange(toggled(option, isOn))}
        />
      ))}
    </TickGroup>
  );
}
