'use client';

import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import { call, useApi } from '@/lib/client/api';
import { accountsApi } from '@/lib/contracts/accounts';
import type { Experience } from '@/lib/domain/study/experience';
import { ROLE_LABELS } from '@/lib/domain/study/roles';
import { Button } from '../ui/button';
import { Field, fieldsOf } from '../ui/field';
import { CARD_CLASS } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice } from '../ui/notice';
import { Entrance } from './entrance';
import { experienceIn, ExperienceFields } from './experience-fields';
import { NewPasswordField } from './new-password-field';
import { ProviderButtons, ProviderProblem } from './provider-buttons';
import { SignInForm } from './sign-in-form';
import { useLinkToken } from './use-link-token';

function Accept({ token, willRead }: { token: string; willRead: boolean }): ReactNode {
  const { user, needsCode, providers = [] } = useApi(accountsApi.session, {}).data ?? {};
  const [way, setWay] = useState<'new' | 'signIn' | null>(null);
  const accept = useMutation({
    mutationFn: (account?: Experience & { name: string; email: string; password: string }) =>
      call(accountsApi.acceptInvitation, { token, account }),
    onSuccess: ({ studyId }) => window.location.assign(studyId ? `/studies/${studyId}` : '/'),
  });
  const isBusy = accept.isPending || accept.isSuccess;
  const other = (text: string, next: typeof way): ReactNode => (
    <Button tone="quiet" onClick={() => setWay(next)}>
      {text}
    </Button>
  );
  if (needsCode) return <SignInForm />;
  if (way === 'signIn') {
    return (
      <>
        <SignInForm />
        {other('Make a new account', 'new')}
      </>
    );
  }
  if (way === null && user?.kind === 'person') {
    return (
      <>
        <ErrorNotice error={accept.error} />
        <Button tone="primary" disabled={isBusy} onClick={() => accept.mutate(undefined)}>
          Accept as {user.name}
        </Button>
        {other('Make a new account', 'new')}
      </>
    );
  }
  return (
    <form
      className="grid gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        const { name, email, password } = fieldsOf(event.currentTarget);
        accept.mutate({ name, email, password, ...experienceIn(event.currentTarget) });
      }}
    >
      {willRead && <ExperienceFields />}
      <ProviderButtons providers={providers} token={token} />
      <Field label="Name" name="name" autoComplete="name" required />
      <Field label="Email" name="email" type="email" autoComplete="username" required />
      <NewPasswordField label="Password" />
      <ErrorNotice error={accept.error} />
      <Button type="submit" tone="primary" disabled={isBusy}>
        Create account
      </Button>
      {other('I already have an account', 'signIn')}
    </form>
  );
}

export function JoinPage(): ReactNode {
  const token = useLinkToken();
  const invitation = useApi(accountsApi.viewInvitation, { token: token ?? '' }, { enabled: token !== null });
  return (
    <Entrance>
      <section className={clsx(CARD_CLASS, 'grid gap-3')}>
        <Loaded query={invitation}>
          {({ studyName, role }) => (
            <>
              <h2 className="written text-base font-semibold">
                {role ? `Join “${studyName}” as ${ROLE_LABELS[role]}` : 'Become the administrator'}
              </h2>
              <ProviderProblem />
              <Accept token={token ?? ''} willRead={role !== null && role !== 'pi'} />
            </>
          )}
        </Loaded>
      </section>
    </Entrance>
  );
}
