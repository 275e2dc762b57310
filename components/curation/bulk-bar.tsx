import { useQueryClient, useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { call } from '@/lib/client/api';
import { useSaveQueue } from '@/lib/client/use-save-queue';
import { curationApi, type BulkRequest, type QuestionFilter, type Scope } from '@/lib/contracts/curation';
import { COMMON_REJECTIONS, REJECTION_FOR_FLAG, STATUS_LABELS } from '@/lib/domain/curation/verdict';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field, fieldsOf } from '../ui/field';
import { ErrorNotice } from '../ui/notice';
import { count } from '../ui/wording';
import type { Counts } from './filter-bar';
import type { Picked } from './question-list';

type Action = BulkRequest['action'];
const VERBS = { accepted: 'Accept', rejected: 'Reject', escalated: 'Escalate' } as const;

const CONSEQUENCES: Record<Scope, string> = {
  mine: 'These become your verdicts, marked as given in bulk. Submitted cases are left as they are. You can undo it until you submit.',
  study:
    'This is recorded as your decision, and the annotators’ reads stay. Questions that an adjudicator has decided, or has yet to, are left as they are. You can undo it.',
};

interface BulkBarProps {
  scope: Scope;
  filter: QuestionFilter;
  counts: Counts | null;
  picked: Picked;
  onStarted(): void;
}

export function BulkBar({ scope, filter, counts, picked, onStarted }: BulkBarProps): ReactNode {
  const studyId = useStudy().id;
  const queue = useSaveQueue();
  const queries = useQueryClient();
  const [action, setAction] = useState<Action | null>(null);
  // A verdict already given is replaced only where it was ticked, or its status was asked for.
  const status = filter.status ?? 'open';
  const target =
    picked.size > 0
      ? { filter, picked: [...picked].map(([id, caseNumber]) => ({ id, caseNumber })) }
      : { filter: { ...filter, status } };
  const total = picked.size || counts?.[status];
  const noun = `${picked.size > 0 ? 'selected' : STATUS_LABELS[status].toLowerCase()} question`;
  const subject = total === undefined ? `all ${noun}s that match` : count(total, noun);
  const isAdjudicators = scope === 'study' && (status === 'disputed' || status === 'escalated');
  const start = useMutation({
    async mutationFn(request: { action: Action; reason: string }) {
      await queue.flush();
      await call(curationApi.startBulk, {
        studyId,
        scope,
        ...request,
        ...(request.action !== 'submit' && target),
      });
    },
    async onSuccess() {
      setAction(null);
      onStarted();
      await queries.invalidateQueries({ queryKey: [curationApi.bulkActions.path] });
    },
  });
  const ask = (next: Action): void => {
    start.reset();
    setAction(next);
  };
  const suggested =
    filter.flag && filter.flag !== 'any' && filter.flag !== 'none' ? REJECTION_FOR_FLAG[filter.flag] : '';
  return (
    <div
      role="group"
      aria-label="Bulk actions"
      className="bg-page sticky top-0 z-10 flex items-center gap-2 py-1"
    >
      <span className="text-quiet">For {subject}:</span>
      {(Object.keys(VERBS) as (keyof typeof VERBS)[]).map((each) => (
        <Button
          small
          key={each}
          disabled={
            total === 0 || isAdjudicators || each === status || (each === 'accepted' && status === 'edited')
          }
          onClick={() => ask(each)}
        >
          {VERBS[each]}
        </Button>
      ))}
      {scope === 'mine' && (
        <Button small className="ml-auto" onClick={() => ask('submit')}>
          Submit finished cases
        </Button>
      )}
      {action && (
        <Dialog
          title={action === 'submit' ? 'Submit your finished cases?' : `${VERBS[action]} ${subject}?`}
          open
          onClose={() => setAction(null)}
        >
          <form
            className="grid gap-3"
            onSubmit={(event) => {
              event.preventDefault();
              start.mutate({ action, reason: fieldsOf(event.currentTarget).reason ?? '' });
            }}
          >
            <p>
              {action === 'submit'
                ? 'Each of your cases in which every question has a verdict is submitted, whatever the filter. This cannot be undone in bulk.'
                : CONSEQUENCES[scope]}
            </p>
            {action === 'rejected' && (
              <Field
                label="Reason"
                name="reason"
                list="rejections"
                defaultValue={suggested}
                maxLength={500}
                required
                autoFocus
              />
            )}
            {action === 'escalated' && (
              <Field label="Note for the physician" name="reason" maxLength={500} autoFocus />
            )}
            <datalist id="rejections">
              {COMMON_REJECTIONS.map((reason) => (
                <option key={reason} value={reason} />
              ))}
            </datalist>
            <ErrorNotice error={start.error} />
            <Button type="submit" tone="primary" disabled={start.isPending}>
              {action === 'submit' ? 'Submit' : VERBS[action]}
            </Button>
          </form>
        </Dialog>
      )}
    </div>
  );
}
