import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { accountsApi } from '@/lib/contracts/accounts';
import { peopleApi } from '@/lib/contracts/people';
import { ROLE_LABELS, ROLES } from '@/lib/domain/study/roles';
import { OneTimeLink } from '../account/one-time-link';
import { Button } from '../ui/button';
import { CARD_CLASS, Section } from '../ui/layout';
import { ErrorNotice } from '../ui/notice';
import { moment } from '../ui/wording';

export function Invitations({ studyId }: { studyId: string }): ReactNode {
  const invite = useAction(accountsApi.invite);
  const withdraw = useAction(peopleApi.withdrawInvitation, invite.reset);
  const unused = useApi(peopleApi.openInvitations, { studyId }).data?.invitations ?? [];
  return (
    <Section title="Invite someone">
      <div className={clsx(CARD_CLASS, 'grid gap-3')}>
        <p className="text-quiet">
          A link works once. Make one for each person, and send it to them yourself.
        </p>
        <div className="flex flex-wrap gap-2">
          {ROLES.map((role) => (
            <Button key={role} onClick={() => invite.mutate({ studyId, role })}>
              {ROLE_LABELS[role]} link
            </Button>
          ))}
        </div>
        <ErrorNotice error={invite.error ?? withdraw.error} />
        {invite.data && (
          <OneTimeLink
            label="Invitation link"
            link={invite.data}
            forWhom={`one ${ROLE_LABELS[invite.variables.role]}`}
          />
        )}
        {unused.length > 0 && (
          <ul aria-label="Not yet used" className="border-line text-quiet grid gap-1 border-t pt-3 text-xs">
            {unused.map(({ id, role, expiresAt }) => (
              <li key={id} className="flex items-center gap-2">
                Not yet used: {role && ROLE_LABELS[role]}, until {moment(expiresAt)}
                <Button small tone="quiet" onClick={() => withdraw.mutate({ studyId, invitationId: id })}>
                  Withdraw
                </Button>
              </li>
            ))}
          </ul>
        )}
      </div>
    </Section>
  );
}
