import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Lock } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { call, useAction } from '@/lib/client/api';
import { useSaveQueue } from '@/lib/client/use-save-queue';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import { Button, buttonClass } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { ErrorNotice } from '../ui/notice';
import type { Step } from './steps';

const REOPEN_REASONS = {
  submittedEarly: 'I submitted it too early',
  foundMistake: 'I found a mistake',
  askedByPi: 'The PI asked me to',
} as const;

interface SubmitProps {
  assignment: Assignment;
  steps: Step[];
  /** The next open case, or the worklist. */
  nextHref: string;
  onGoTo(step: string): void;
}

export function Submit({ assignment, steps, nextHref, onGoTo }: SubmitProps): ReactNode {
  const { id: assignmentId, items } = assignment;
  const queue = useSaveQueue();
  const queries = useQueryClient();
  const router = useRouter();
  const [isListing, setListing] = useState(false);
  const unfinished = steps.filter((step) => step.items.some((item) => item.toDo.length > 0));
  const submit = useMutation({
    async mutationFn() {
      await queue.flush();
      if (queue.unsavedAssignments.includes(assignmentId))
        throw new Error('Some edits are not saved yet, so the read was not submitted.');
      const revisions = Object.fromEntries(
        items.map((item) => [item.id, queue.draft(assignmentId, item).revision]),
      );
      await call(readingApi.submit, { assignmentId, revisions });
    },
    onSuccess: () => router.push(nextHref),
    onSettled: () => void queries.invalidateQueries(),
  });
  const lineFor = (step: Step): string[] =>
    step.items.flatMap(({ toDo, content }) =>
      toDo.map((task) => ('question' in content ? `${task}: ${content.question}` : task)),
    );
  return (
    <>
      <div className="w-full empty:hidden">
        <ErrorNotice error={submit.error} />
      </div>
      <Button
        tone="primary"
        className="flex-1"
        disabled={submit.isPending || submit.isSuccess}
        onClick={() => (unfinished.length > 0 ? setListing(true) : submit.mutate())}
      >
        {nextHref.startsWith('/read') ? 'Submit and open the next case' : 'Submit'}
      </Button>
      <Dialog title="This read is not finished" open={isListing} onClose={() => setListing(false)}>
        {unfinished.map((step) => (
          <div key={step.name} className="grid justify-items-start gap-2">
            <ul className="written list-disc pl-5">
              {lineFor(step).map((line, place) => (
                <li key={place}>{line}</li>
              ))}
            </ul>
            <Button
              small
              onClick={() => {
                setListing(false);
                onGoTo(step.name);
              }}
            >
              Go to {step.name}
            </Button>
          </div>
        ))}
      </Dialog>
    </>
  );
}

export function Submitted({ assignment, nextHref }: Pick<SubmitProps, 'assignment' | 'nextHref'>): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const reopen = useAction(readingApi.reopen);
  return (
    <>
      <span className="text-good mr-auto inline-flex items-center gap-1.5">
        <Lock aria-hidden className="size-4" /> Submitted
      </span>
      <Button onClick={() => setAsking(true)}>Reopen</Button>
      <Link href={nextHref} className={buttonClass('primary')}>
        {nextHref.startsWith('/read') ? 'Next case' : 'Worklist'}
      </Link>
      <Dialog title="Why reopen this read?" open={isAsking} onClose={() => setAsking(false)}>
        <p className="text-quiet">The reason is recorded, and your earlier answers are kept as revisions.</p>
        {(Object.keys(REOPEN_REASONS) as (keyof typeof REOPEN_REASONS)[]).map((reason) => (
          <Button
            key={reason}
            disabled={reopen.isPending}
            onClick={() => reopen.mutate({ assignmentId: assignment.id, reason })}
          >
            {REOPEN_REASONS[reason]}
          </Button>
        ))}
        <ErrorNotice error={reopen.error} />
      </Dialog>
    </>
  );
}
