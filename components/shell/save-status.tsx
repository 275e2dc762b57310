import clsx from 'clsx';
import { Check, CloudOff, LoaderCircle, TriangleAlert, type LucideIcon } from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { useDrafts } from '@/lib/client/drafts';
import type { SaveStatus as Status } from '@/lib/client/save-queue';
import { useSaveQueue } from '@/lib/client/use-save-queue';
import { useUser } from '../account/signed-in';
import { Button, buttonClass } from '../ui/button';

const LOOKS: Record<Status | 'masks', { text: string; Icon: LucideIcon; colour: string }> = {
  saved: { text: 'All saved', Icon: Check, colour: 'text-good' },
  masks: { text: 'Mask corrections not saved', Icon: TriangleAlert, colour: 'text-warn' },
  saving: { text: 'Saving…', Icon: LoaderCircle, colour: 'text-quiet' },
  held: { text: 'No server: edits held on this computer', Icon: CloudOff, colour: 'text-warn' },
  signedOut: { text: 'Signed out: edits held on this computer', Icon: CloudOff, colour: 'text-warn' },
  unheld: { text: 'Not saved: keep this tab open', Icon: TriangleAlert, colour: 'text-bad' },
  problem: { text: 'An edit is not saved', Icon: TriangleAlert, colour: 'text-bad' },
};

/** Outside a read, it shows only while there is something to say. */
export function SaveStatus({ assignmentId }: { assignmentId?: string }): ReactNode {
  const { status, unsavedAssignments, hasErasedEdits } = useSaveQueue();
  const masks = useDrafts(useUser().id).filter(({ kind }) => kind === 'masks');
  const here = usePathname();
  const shown = status === 'saved' && masks.length > 0 ? 'masks' : status;
  if (shown === 'saved' && !assignmentId && !hasErasedEdits) return null;
  const { text, Icon, colour } = LOOKS[shown];
  const otherRead = shown === 'problem' && unsavedAssignments.find((id) => id !== assignmentId);
  const otherMasks = shown === 'masks' && !masks.some(({ page }) => page.split('?')[0] === here);
  const elsewhere = otherRead ? `/read/${otherRead}` : otherMasks && masks[0].page;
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
      {hasErasedEdits && (
        <span role="alert" className="text-warn text-xs">
          Edits to a withdrawn patient’s case were dropped
        </span>
      )}
      {status === 'signedOut' && (
        <Button small onClick={() => window.location.reload()}>
          Sign in
        </Button>
      )}
      {elsewhere && (
        <Link href={elsewhere} className={buttonClass('plain', true)}>
          Open its case
        </Link>
      )}
    </div>
  );
}
