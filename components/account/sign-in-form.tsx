import type { ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { accountsApi } from '@/lib/contracts/accounts';
import { Button } from '../ui/button';
import { Field, fieldsOf } from '../ui/field';
import { ErrorNotice } from '../ui/notice';

export function SignInForm(): ReactNode {
  // A full load, so that nothing of an earlier user stays in the page's memory.
  const signIn = useAction(accountsApi.signIn, () => window.location.reload());
  return (
    <form
      className="grid gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        const { email, password } = fieldsOf(event.currentTarget);
        signIn.mutate({ email, password });
      }}
    >
      <Field label="Email" name="email" type="email" autoComplete="username" required />
      <Field label="Password" name="password" type="password" autoComplete="current-password" required />
      <ErrorNotice error={signIn.error} />
      <Button type="submit" tone="primary" disabled={signIn.isPending}>
        Sign in
      </Button>
    </form>
  );
}
