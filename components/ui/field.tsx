import clsx from 'clsx';
import { useId, type ComponentProps, type ReactNode } from 'react';
import { MAX_ANSWER_LENGTH } from '@/lib/contracts/values';

export const INPUT_CLASS =
  'rounded-md border border-edge bg-page px-2.5 py-1.5 placeholder:text-quiet/80 disabled:border-line aria-invalid:border-bad file:mr-3 file:rounded file:bg-line file:px-2';

export function Field({
  label,
  hint,
  ...input
}: ComponentProps<'input'> & { label: string; hint?: string }): ReactNode {
  const id = useId();
  return (
    <div className="grid content-start gap-1">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <input id={id} aria-describedby={hint && `${id}-hint`} className={INPUT_CLASS} {...input} />
      {hint && (
        <p id={`${id}-hint`} className="text-quiet text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

/** Grows with its text. */
export function TextArea(props: ComponentProps<'textarea'> & { onText(text: string): void }): ReactNode {
  const { onText, className, ...rest } = props;
  return (
    <textarea
      rows={2}
      maxLength={MAX_ANSWER_LENGTH}
      // Some browsers send what is typed to a spelling service.
      spellCheck={false}
      className={clsx(INPUT_CLASS, 'block field-sizing-content w-full resize-none', className)}
      onChange={(event) => onText(event.target.value)}
      {...rest}
    />
  );
}

export const fieldsOf = (form: HTMLFormElement): Record<string, string> =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
