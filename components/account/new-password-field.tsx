import type { ReactNode } from 'react';
import { MIN_PASSWORD_LENGTH } from '@/lib/contracts/accounts';
import { Field } from '../ui/field';

export function NewPasswordField({ label }: { label: string }): ReactNode {
  return (
    <Field
      label={label}
      hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={MIN_PASSWORD_LENGTH}
      required
    />
  );
}
