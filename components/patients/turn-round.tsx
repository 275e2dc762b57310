import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { patientsApi } from '@/lib/contracts/patients';
import { Button } from '../ui/button';
import { Choices } from '../ui/choices';
import { Dialog } from '../ui/dialog';
import { ErrorNotice } from '../ui/notice';

const TEXT_CHOICES = [
  { value: true, label: 'They move with their scans: the table named the scan of each' },
  { value: false, label: 'They stay: the table said baseline and follow-up, and was right' },
];

/** Corrects an order that a person confirmed wrongly. */
export function TurnRound(props: {
  studyId: string;
  caseId: string;
  label: string;
  followupExamId: string;
}): ReactNode {
  const { studyId, caseId, label, followupExamId } = props;
  const [isOpen, setOpen] = useState(false);
  const [moveText, setMoveText] = useState<boolean | null>(null);
  const turn = useAction(patientsApi.order, () => setOpen(false));
  return (
    <>
      <Button small aria-label={`Turn ${label} round`} onClick={() => setOpen(true)}>
        Turn round
      </Button>
      <Dialog title={`Turn ${label} round`} open={isOpen} onClose={() => setOpen(false)}>
        <p>
          The follow-up becomes the baseline, and the pair is registered again. A difference report and change
          events stay as they were written.{' '}
          <Link href={`/studies/${studyId}/cases/${caseId}`} className="text-accent underline">
            Look at the case first
          </Link>
          .
        </p>
        <div className="grid gap-1">
          <p className="font-medium">Its two reports and its questions</p>
          <Choices
            label="Reports and questions"
            choices={TEXT_CHOICES}
            value={moveText}
            onChoose={setMoveText}
          />
        </div>
        <ErrorNotice error={turn.error} />
        <Button
          tone="primary"
          className="justify-self-start"
          disabled={moveText === null || turn.isPending}
          onClick={() =>
            turn.mutate({ studyId, caseId, baselineExamId: followupExamId, moveText: moveText === true })
          }
        >
          Turn round
        </Button>
      </Dialog>
    </>
  );
}
