import type { ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { peopleApi, type Member } from '@/lib/contracts/people';
import { experienceIn, ExperienceFields } from '../account/experience-fields';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { ErrorNotice } from '../ui/notice';
import { moment } from '../ui/wording';

export function MemberDialog({ member, onClose }: { member: Member; onClose(): void }): ReactNode {
  const { user, roles, deactivatedAt } = member;
  const who = { studyId: useStudy().id, userId: user.id };
  const setExperience = useAction(peopleApi.setExperience, onClose);
  const setRoles = useAction(peopleApi.setRoles);
  const setActive = useAction(peopleApi.setMemberActive, onClose);
  return (
    <Dialog title={user.name} open onClose={onClose}>
      <form
        className="grid gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          setExperience.mutate({ ...who, ...experienceIn(event.currentTarget) });
        }}
      >
        <ExperienceFields value={member.experience} />
        <Button
          type="submit"
          tone="primary"
          className="justify-self-start"
          disabled={setExperience.isPending}
        >
          Save
        </Button>
      </form>
      {roles.includes('adjudicator') && !deactivatedAt && (
        <label className="border-line flex gap-2 border-t pt-4">
          <input
            type="checkbox"
            className="accent-accent mt-0.5 size-4"
            checked={member.ownCases}
            disabled={setRoles.isPending}
            onChange={({ target }) => setRoles.mutate({ ...who, roles, ownCases: target.checked })}
          />
          <span>
            May adjudicate cases that they have read
            <span className="text-quiet block text-xs">
              For a consensus meeting. A release marks such decisions.
            </span>
          </span>
        </label>
      )}
      <div className="border-line flex items-center justify-between gap-4 border-t pt-4">
        <p className="text-quiet">
          {deactivatedAt
            ? `Deactivated ${moment(deactivatedAt)}. Reactivating gives their roles back.`
            : 'Deactivating closes this study to them. Their submitted reads stay and count; their unread cases go to other readers.'}
        </p>
        <Button
          disabled={setActive.isPending}
          onClick={() => setActive.mutate({ ...who, active: deactivatedAt !== null })}
        >
          {deactivatedAt ? 'Reactivate' : 'Deactivate'}
        </Button>
      </div>
      <ErrorNotice error={setExperience.error ?? setRoles.error ?? setActive.error} />
    </Dialog>
  );
}
