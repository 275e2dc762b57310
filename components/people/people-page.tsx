'use client';

import type { ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { accountsApi } from '@/lib/contracts/accounts';
import { peopleApi, type Member } from '@/lib/contracts/people';
import { ROLE_LABELS, ROLES } from '@/lib/domain/study/roles';
import { useUser } from '../account/signed-in';
import { useStudy } from '../studies/study-layout';
import { Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/notice';
import { Invitations } from './invitations';
import { MemberRow } from './member-row';

const NO_EXPERIENCE = { specialty: null, seniority: null, experienceYears: null };

function Members({ members }: { members: Member[] }): ReactNode {
  const study = useStudy();
  // An administrator can add any account, their own included.
  const accounts =
    useApi(accountsApi.listUsers, {}, { enabled: useUser().isAdmin && !study.isDemo }).data?.users ?? [];
  const others = accounts
    .filter(({ id, deactivatedAt }) => !deactivatedAt && !members.some(({ user }) => user.id === id))
    .map((user): Member => ({
      user,
      experience: NO_EXPERIENCE,
      roles: [],
      ownCases: false,
      deactivatedAt: null,
      reading: null,
    }));
  const showsReading = members.some(({ reading }) => reading);
  const head = [
    'Name',
    'Specialty and experience',
    ...ROLES.map((role) => ROLE_LABELS[role]),
    ...(showsReading ? ['Submitted', 'Active time'] : []),
    <span key="" className="sr-only">
      Actions
    </span>,
  ];
  return (
    <Section title="People">
      <Table head={head}>
        {[...members, ...others].map((member) => (
          <MemberRow key={member.user.id} member={member} showsReading={showsReading} />
        ))}
      </Table>
      <p className="text-quiet text-xs">
        An adjudicator settles disagreements and escalated questions, so choose a physician. Active time
        leaves out idle minutes and hidden tabs.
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
      <Loaded query={useApi(peopleApi.members, { studyId })}>
        {({ members }) => <Members members={members} />}
      </Loaded>
      {isDemo ? (
        <Notice>The demo takes no new people. In a study of your own, you invite them here.</Notice>
      ) : (
        <Invitations studyId={studyId} />
      )}
    </>
  );
}
