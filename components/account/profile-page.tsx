'use client';

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { peopleApi } from '@/lib/contracts/people';
import { signInApi } from '@/lib/contracts/sign-in';
import { PageFrame } from '../shell/page-frame';
import { Button } from '../ui/button';
import { Field, fieldsOf } from '../ui/field';
import { CARD_CLASS, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice } from '../ui/notice';
import { ApiTokens } from './api-tokens';
import { experienceIn, ExperienceFields } from './experience-fields';
import { LinkedProviders } from './linked-providers';
import { NewPasswordField } from './new-password-field';
import { TwoStep } from './two-step';

function Profile(): ReactNode {
  const save = useAction(peopleApi.setProfile);
  return (
    <Loaded query={useApi(peopleApi.profile, {})}>
      {(profile) => (
        <form
          className={clsx(CARD_CLASS, 'grid gap-3')}
          onChange={save.reset}
          onSubmit={(event) => {
            event.preventDefault();
            save.mutate({ name: fieldsOf(event.currentTarget).name, ...experienceIn(event.currentTarget) });
          }}
        >
          <Field label="Name" name="name" autoComplete="name" defaultValue={profile.name} required />
          <ExperienceFields value={profile} />
          <p className="text-quiet text-xs">
            A study reports its readers’ specialty and experience without their names.
          </p>
          <ErrorNotice error={save.error} />
          <Button type="submit" tone="primary" disabled={save.isPending}>
            Save
          </Button>
          <p role="status" className="text-good empty:hidden">
            {save.isSuccess && 'Saved.'}
          </p>
        </form>
      )}
    </Loaded>
  );
}

function Password(): ReactNode {
  const change = useAction(peopleApi.changePassword);
  return (
    <form
      className={clsx(CARD_CLASS, 'grid gap-3')}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        const { current, password } = fieldsOf(form);
        change.mutate({ current, password }, { onSuccess: () => form.reset() });
      }}
    >
      <Field
        label="Current password"
        name="current"
        type="password"
        autoComplete="current-password"
        required
      />
      <NewPasswordField label="New password" />
      <ErrorNotice error={change.error} />
      <Button type="submit" disabled={change.isPending}>
        Change password
      </Button>
      <p role="status" className="text-good empty:hidden">
        {change.isSuccess && 'Changed. Your other computers are signed out.'}
      </p>
    </form>
  );
}

export function ProfilePage(): ReactNode {
  return (
    <PageFrame>
      <h1 className="text-xl font-semibold">Your profile</h1>
      <Loaded query={useApi(signInApi.ways, {})}>
        {({ hasPassword, providers, twoStep }) => (
          <>
            <div className="grid gap-6 md:grid-cols-2">
              <Section title="About you">
                <Profile />
              </Section>
              {hasPassword && (
                <Section title="Password">
                  <Password />
                </Section>
              )}
              <Section title="Two-step sign-in">
                <TwoStep twoStep={twoStep} />
              </Section>
              {providers.length > 0 && (
                <Section title="Hospital sign-in">
                  <LinkedProviders providers={providers} />
                </Section>
              )}
            </div>
            <ApiTokens />
          </>
        )}
      </Loaded>
    </PageFrame>
  );
}
