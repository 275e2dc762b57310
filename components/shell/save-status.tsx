import clsx from 'clsx';
import { Check, CloudOff, LoaderCircle, TriangleAlert, type LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { SaveStatus as Status } from '@/lib/client/save-queue';
import { useSaveQueue } from '@/lib/client/use-save-queue';
import { Button, buttonClass } from '../ui/button';

const LOOKS: Record<Status, { text: string; Icon: LucideIcon; colour: string }> = {
  saved: { text: 'All saved', Icon: Check, colour: 'text-good' },
  saving: { text: 'Saving…', Icon: LoaderCircle, colour: 'text-quiet' },
  held: { text: 'No server: edits held on this computer', Icon: CloudOff, colour: 'text-warn' },
  signedOut: { text: 'Signed out: edits held on this computer', Icon: CloudOff, colour: 'text-warn' },
  unheld: { text: 'Not saved: keep this tab open', Icon: TriangleAlert, colour: 'text-bad' },
  problem: { text: 'An edit is not saved', Icon: TriangleAlert, colour: 'text-bad' },
};

export function SaveStatus({ assignmentId }: { assignmentId?: string }): ReactNode {
  const { status, unsavedAssignments } = useSaveQueue();
  const { text, Icon, colour } = LOOKS[status];
  const elsewhere = status === 'problem' && unsavedAssignments.find((id) => id !== assignmentId);
  return (
    <div className="flex shrink-0 items-center gap-2">
      <span
        role="status"
        aria-label="Saving"
        className={clsx('inline-flex items-center gap-1.5 text-xs', colour)}
      >
        <Icon aria-hidden className="size-4" />
        {text}
      </span>
      {status === 'signedOut' && (
        <Button small onClick={() => window.location.reload()}>
          Sign in
        </Button>
      )}
      {elsewhere && (
        <Link href={`/read/${elsewhere}`} className={buttonClass('plain', true)}>
          Open its case
        </Link>
      )}
    </div>
  );
}
