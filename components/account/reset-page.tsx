'use client';

import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { call, useApi } from '@/lib/client/api';
import { peopleApi } from '@/lib/contracts/people';
import { Button } from '../ui/button';
import { Field, fieldsOf } from '../ui/field';
import { CARD_CLASS } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice } from '../ui/notice';
import { Entrance } from './entrance';
import { NewPasswordField } from './new-password-field';
import { useLinkToken } from './use-link-token';

export function ResetPage(): ReactNode {
  const token = useLinkToken();
  const account = useApi(peopleApi.viewReset, { token: token ?? '' }, { enabled: token !== null });
  const reset = useMutation({
    mutationFn: (password: string) => call(peopleApi.resetPassword, { token: token ?? '', password }),
    onSuccess: () => window.location.assign('/'),
  });
  return (
    <Entrance>
      <form
        className={clsx(CARD_CLASS, 'grid gap-3')}
        onSubmit={(event) => {
          event.preventDefault();
          reset.mutate(fieldsOf(event.currentTarget).password);
        }}
      >
        <Loaded query={account}>
          {({ email }) => (
            <>
              <h2 className="text-base font-semibold">Choose a new password</h2>
              <Field label="Email" value={email} autoComplete="username" readOnly />
              <NewPasswordField label="New password" />
              <ErrorNotice error={reset.error} />
              <Button type="submit" tone="primary" disabled={reset.isPending || reset.isSuccess}>
                Save and sign in
              </Button>
            </>
          )}
        </Loaded>
      </form>
    </Entrance>
  );
}
