import type { ReactNode } from 'react';

export function Tick(props: {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ReactNode;
}): ReactNode {
  return (
    <label className="flex items-center gap-2">
      <input
        type="checkbox"
        className="accent-accent size-4 shrink-0"
        checked={props.checked}
        onChange={({ target }) => props.onChange(target.checked)}
      />
      <span>{props.children}</span>
    </label>
  );
}
