'use client';

import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { accountsApi, type Account } from '@/lib/contracts/accounts';
import { peopleApi } from '@/lib/contracts/people';
import { signInApi } from '@/lib/contracts/sign-in';
import { AuditTrail } from '../audit/audit-trail';
import { PageFrame } from '../shell/page-frame';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge, ErrorNotice } from '../ui/notice';
import { OneTimeLink } from './one-time-link';
import { SignInSettings } from './sign-in-settings';
import { useUser } from './signed-in';

function ResetTwoStep({ account: { id: userId, name } }: { account: Account }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const reset = useAction(signInApi.resetTwoStep);
  return (
    <>
      <Button small onClick={() => setAsking(true)}>
        Reset two-step
      </Button>
      <Dialog
        title={`Turn off two-step sign-in for ${name}?`}
        open={isAsking}
        onClose={() => setAsking(false)}
      >
        <p>
          Make sure that it is they who ask. They are signed out everywhere, and need no code until they set
          it up again.
        </p>
        <ErrorNotice error={reset.error} />
        <Button tone="primary" disabled={reset.isPending} onClick={() => reset.mutate({ userId })}>
          Turn it off
        </Button>
      </Dialog>
    </>
  );
}

function AccountRow({ account }: { account: Account }): ReactNode {
  const { id: userId, name, email, isAdmin, deactivatedAt, hasTwoStep } = account;
  const isMe = useUser().id === userId;
  const [isAsking, setIsAsking] = useState(false);
  const reset = useAction(peopleApi.makeResetLink);
  const setActive = useAction(peopleApi.setAccountActive, () => setIsAsking(false));
  return (
    <tr>
      <th scope="row" className="written font-medium">
        {name} {isAdmin && <Badge>Administrator</Badge>} {hasTwoStep && <Badge>Two-step</Badge>}{' '}
        {deactivatedAt && <Badge warn>Deactivated</Badge>}
      </th>
      <td className="text-quiet">{email}</td>
      <td>
        <div className="flex justify-end gap-2">
          {deactivatedAt ? (
            <Button small onClick={() => setActive.mutate({ userId, active: true })}>
              Reactivate
            </Button>
          ) : (
            <>
              {hasTwoStep && !isMe && <ResetTwoStep account={account} />}
              <Button small onClick={() => reset.mutate({ userId })}>
                Reset password
              </Button>
              <Button small disabled={isMe} onClick={() => setIsAsking(true)}>
                Deactivate
              </Button>
            </>
          )}
        </div>
        <ErrorNotice error={reset.error ?? (isAsking ? null : setActive.error)} />
        <Dialog title="Reset a password" open={reset.isSuccess} onClose={reset.reset}>
          <p>
            Send this link yourself. They choose a new password with it, which signs them out everywhere else,
            revokes their API tokens and unlinks their hospital sign-in.
          </p>
          {reset.data && <OneTimeLink label="Reset link" link={reset.data} forWhom={name} />}
        </Dialog>
        <Dialog title={`Deactivate ${name}?`} open={isAsking} onClose={() => setIsAsking(false)}>
          <p>
            They are signed out, cannot sign in, and leave every study. Their submitted reads stay and count;
            their unread cases go to other readers.
          </p>
          <ErrorNotice error={setActive.error} />
          <Button
            tone="primary"
            disabled={setActive.isPending}
            onClick={() => setActive.mutate({ userId, active: false })}
          >
            Deactivate account
          </Button>
        </Dialog>
      </td>
    </tr>
  );
}

export function AccountsPage(): ReactNode {
  const invite = useAction(accountsApi.inviteAdministrator);
  return (
    <PageFrame>
      <h1 className="text-xl font-semibold">This installation</h1>
      <Loaded query={useApi(accountsApi.listUsers, {})}>
        {({ users }) => (
          <>
            <Section
              title="Accounts"
              action={<Button onClick={() => invite.mutate({})}>Administrator link</Button>}
            >
              <ErrorNotice error={invite.error} />
              {invite.data && (
                <OneTimeLink label="Invitation link" link={invite.data} forWhom="one administrator" />
              )}
              <Table
                head={[
                  'Name',
                  'Email',
                  <span key="" className="sr-only">
                    Actions
                  </span>,
                ]}
              >
                {users.map((account) => (
                  <AccountRow key={account.id} account={account} />
                ))}
              </Table>
            </Section>
            <SignInSettings />
            <AuditTrail studyId={null} />
          </>
        )}
      </Loaded>
    </PageFrame>
  );
}
