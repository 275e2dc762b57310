import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useContext, type ReactNode } from 'react';
import { call, useAction, useApi } from '@/lib/client/api';
import { SaveQueueContext } from '@/lib/client/use-save-queue';
import { accountsApi } from '@/lib/contracts/accounts';
import { signInApi } from '@/lib/contracts/sign-in';
import { Button } from '../ui/button';
import { Field, fieldsOf } from '../ui/field';
import { ErrorNotice } from '../ui/notice';
import { CodeField } from './code-field';
import { ProviderButtons } from './provider-buttons';

/** A full load, so that nothing of an earlier user stays in the page's memory. First go any edits that are only there. */
export function useEnter(): () => Promise<void> {
  const queue = useContext(SaveQueueContext);
  return async () => {
    if (queue?.hasUnheld) await queue.flush();
    window.location.reload();
  };
}

function CodeForm(): ReactNode {
  const enter = useEnter();
  const give = useMutation({
    mutationFn: (code: string) => call(signInApi.giveCode, { code }),
    onSuccess: enter,
  });
  const cancel = useAction(accountsApi.signOut);
  return (
    <form
      className="grid gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        give.mutate(fieldsOf(event.currentTarget).code);
        event.currentTarget.reset();
      }}
    >
      <CodeField
        autoFocus
        hint="The six digits from your authenticator app, or one of your recovery codes."
      />
      <ErrorNotice error={give.error ?? cancel.error} />
      <Button type="submit" tone="primary" disabled={give.isPending || give.isSuccess}>
        Sign in
      </Button>
      <Button tone="quiet" onClick={() => cancel.mutate({})}>
        Start again
      </Button>
    </form>
  );
}

export function SignInForm({ email }: { email?: string }): ReactNode {
  const queries = useQueryClient();
  const session = useApi(accountsApi.session, {}, { refetchOnMount: false }).data;
  const enter = useEnter();
  const signIn = useMutation({
    mutationFn: ({ email, password }: Record<string, string>) =>
      call(accountsApi.signIn, { email, password }),
    onSuccess: ({ needsCode }) =>
      needsCode ? queries.invalidateQueries({ queryKey: [accountsApi.session.path] }) : enter(),
  });
  if (session?.needsCode) return <CodeForm />;
  return (
    <form
      className="grid gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        signIn.mutate(fieldsOf(event.currentTarget));
      }}
    >
      <ProviderButtons providers={session?.providers ?? []} />
      <Field label="Email" name="email" type="email" autoComplete="username" defaultValue={email} required />
      <Field label="Password" name="password" type="password" autoComplete="current-password" required />
      <ErrorNotice error={signIn.error} />
      <Button type="submit" tone="primary" disabled={signIn.isPending}>
        Sign in
      </Button>
    </form>
  );
}
