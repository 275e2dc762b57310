import { useState, type ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { peopleApi, type Member } from '@/lib/contracts/people';
import { SENIORITY_LABELS, type Experience } from '@/lib/domain/study/experience';
import { ROLE_LABELS, ROLES, type Role } from '@/lib/domain/study/roles';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Badge, ErrorNotice } from '../ui/notice';
import { count } from '../ui/wording';
import { MemberDialog } from './member-dialog';

function describe({ specialty, seniority, experienceYears: years }: Experience): string {
  return [specialty, seniority && SENIORITY_LABELS[seniority], years !== null && count(years, 'year')]
    .filter(Boolean)
    .join(' · ');
}

function duration(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  const minutes = Math.floor(whole / 60);
  return minutes < 60
    ? `${minutes} min ${whole % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function Reading({ reading }: Pick<Member, 'reading'>): ReactNode {
  if (!reading || reading.assigned + reading.activeSeconds === 0) return <td colSpan={2} />;
  return (
    <>
      <td className="whitespace-nowrap">
        {reading.submitted.toLocaleString('en')} of {reading.assigned.toLocaleString('en')}
      </td>
      <td className="whitespace-nowrap">
        {reading.activeSeconds > 0 ? duration(reading.activeSeconds) : '—'}
        {reading.medianSeconds !== null && (
          <div className="text-quiet text-xs">median {duration(reading.medianSeconds)} a case</div>
        )}
      </td>
    </>
  );
}

export function MemberRow({ member, showsReading }: { member: Member; showsReading: boolean }): ReactNode {
  const { user, roles, deactivatedAt } = member;
  const { id: studyId, isDemo } = useStudy();
  const [isOpen, setIsOpen] = useState(false);
  const [leaving, setLeaving] = useState<Role | null>(null);
  const setRoles = useAction(peopleApi.setRoles, () => setLeaving(null));
  const set = (role: Role, isHeld: boolean): void =>
    setRoles.mutate({
      studyId,
      userId: user.id,
      roles: isHeld ? [...roles, role] : roles.filter((held) => held !== role),
    });
  const hasUnread = member.reading === null || member.reading.assigned > member.reading.submitted;
  const losesCases = (role: Role): boolean => hasUnread && (role === 'physician' || role === 'annotator');
  return (
    <>
      <tr>
        <th scope="row" className="written font-medium">
          {user.name} {user.kind === 'simulated' && <Badge warn>Simulated</Badge>}
          {deactivatedAt && <Badge warn>Deactivated</Badge>}
          {user.kind === 'person' && <div className="text-quiet text-xs font-normal">{user.email}</div>}
        </th>
        <td className="text-quiet written">{describe(member.experience) || '—'}</td>
        {ROLES.map((role) => (
          <td key={role} className="whitespace-nowrap">
            <input
              type="checkbox"
              aria-label={`${user.name}: ${ROLE_LABELS[role]}`}
              className="accent-accent size-4 align-middle"
              checked={roles.includes(role)}
              disabled={isDemo || deactivatedAt !== null || setRoles.isPending}
              onChange={({ target }) =>
                !target.checked && losesCases(role) ? setLeaving(role) : set(role, target.checked)
              }
            />{' '}
            {role === 'adjudicator' && member.ownCases && <Badge warn>Own cases too</Badge>}
          </td>
        ))}
        {showsReading && <Reading reading={member.reading} />}
        <td className="text-right">
          {!isDemo && roles.length > 0 && (
            <Button small aria-label={`Manage ${user.name}`} onClick={() => setIsOpen(true)}>
              Manage
            </Button>
          )}
          {isOpen && <MemberDialog member={member} onClose={() => setIsOpen(false)} />}
          <Dialog
            title={`Take the role from ${user.name}?`}
            open={leaving !== null}
            onClose={() => setLeaving(null)}
          >
            <p>Their submitted reads stay and count. Their unread cases go to other readers.</p>
            <ErrorNotice error={setRoles.error} />
            <Button
              tone="primary"
              disabled={setRoles.isPending}
              onClick={() => leaving && set(leaving, false)}
            >
              Take the role away
            </Button>
          </Dialog>
        </td>
      </tr>
      {setRoles.error && !leaving && (
        <tr>
          <td colSpan={ROLES.length + 5}>
            <ErrorNotice error={setRoles.error} />
          </td>
        </tr>
      )}
    </>
  );
}
