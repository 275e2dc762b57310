import clsx from 'clsx';
import { useId, type ReactNode } from 'react';
import type { Heading } from '@/lib/domain/results/result-table';
import { INPUT_CLASS } from '../ui/field';

export const asHeadings = (names: string[]): Heading[] => names.map((name) => ({ key: name, label: name }));

export function Select(props: {
  label: string;
  value: string;
  options: Heading[];
  className?: string;
  onChange(key: string): void;
}): ReactNode {
  const id = useId();
  return (
    <div className="grid content-start gap-1">
      <label htmlFor={id} className="text-quiet text-xs">
        {props.label}
      </label>
      <select
        id={id}
        value={props.value}
        className={clsx(INPUT_CLASS, 'h-9', props.className)}
        onChange={(event) => props.onChange(event.target.value)}
      >
        {props.options.map(({ key, label }) => (
          <option key={key} value={key}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}
