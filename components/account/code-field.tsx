import type { ComponentProps, ReactNode } from 'react';
import { Field } from '../ui/field';

export function CodeField(props: Partial<ComponentProps<typeof Field>>): ReactNode {
  return (
    <Field
      label="Code"
      name="code"
      autoComplete="one-time-code"
      spellCheck={false}
      maxLength={64}
      required
      {...props}
    />
  );
}
