'use client';

import clsx from 'clsx';
import { Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { accountsApi } from '@/lib/contracts/accounts';
import { studiesApi, type Member } from '@/lib/contracts/studies';
import { ROLE_LABELS, ROLES } from '@/lib/domain/study/roles';
import { useUser } from '../account/signed-in';
import { Button } from '../ui/button';
import { INPUT_CLASS } from '../ui/field';
import { CARD_CLASS, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge, ErrorNotice, Notice } from '../ui/notice';
import { moment } from '../ui/wording';
import { useStudy } from './study-layout';

function Invite({ studyId }: { studyId: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const invite = useAction(accountsApi.invite, () => setCopied(false));
  const link = invite.data && window.location.origin + invite.data.path;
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
        <ErrorNotice error={invite.error} />
        {link && invite.variables && (
          <div className="grid gap-1">
            <div className="flex gap-2">
              <input
                readOnly
                aria-label="Invitation link"
                value={link}
                onFocus={(event) => event.target.select()}
                className={clsx(INPUT_CLASS, 'flex-1')}
              />
              {window.isSecureContext && (
                <Button onClick={() => void navigator.clipboard.writeText(link).then(() => setCopied(true))}>
                  <Copy aria-hidden />
                  {copied ? 'Copied' : 'Copy'}
                </Button>
              )}
            </div>
            <p className="text-quiet text-xs">
              For one {ROLE_LABELS[invite.variables.role]}, until {moment(invite.data.expiresAt)}.
            </p>
          </div>
        )}
      </div>
    </Section>
  );
}

function Roles({ members }: { members: Member[] }): ReactNode {
  const study = useStudy();
  const me = useUser();
  const setRoles = useAction(studiesApi.setRoles);
  // An administrator can add any account, their own included.
  const everyone =
    useApi(accountsApi.listUsers, {}, { enabled: me.isAdmin && !study.isDemo }).data?.users ?? [];
  const others = everyone.filter(({ id }) => !members.some(({ user }) => user.id === id));
  const rows = [...members, ...others.map((user): Member => ({ user, roles: [] }))];
  return (
    <Section title="People">
      <ErrorNotice error={setRoles.error} />
      <Table head={['Name', 'Email', ...ROLES.map((role) => ROLE_LABELS[role])]}>
        {rows.map(({ user, roles }) => (
          <tr key={user.id}>
            <th scope="row" className="written font-medium">
              {user.name} {user.kind === 'simulated' && <Badge warn>Simulated</Badge>}
            </th>
            <td className="text-quiet">{user.kind === 'person' ? user.email : '—'}</td>
            {ROLES.map((role) => (
              <td key={role}>
                <input
                  type="checkbox"
                  aria-label={`${user.name}: ${ROLE_LABELS[role]}`}
                  className="accent-accent size-4"
                  checked={roles.includes(role)}
                  disabled={study.isDemo || setRoles.isPending}
                  onChange={({ target }) =>
                    setRoles.mutate({
                      studyId: study.id,
                      userId: user.id,
                      roles: target.checked ? [...roles, role] : roles.filter((held) => held !== role),
                    })
                  }
                />
              </td>
            ))}
          </tr>
        ))}
      </Table>
      <p className="text-quiet text-xs">
        Each physician reads every case. Taking a role away keeps the reads that were made.
      </p>
    </Section>
  );
}

export function PeoplePage(): ReactNode {
  const { id: studyId, isDemo, roles } = useStudy();
  return (
    <>
      {roles.length === 0 && (
        <Notice>
          You see this study as an administrator. To open its cases and results, tick PI beside your name.
        </Notice>
      )}
      <Loaded query={useApi(studiesApi.members, { studyId })}>
        {({ members }) => <Roles members={members} />}
      </Loaded>
      {isDemo ? (
        <Notice>The demo takes no new people. In a study of your own, you invite them here.</Notice>
      ) : (
        <Invite studyId={studyId} />
      )}
    </>
  );
}
