import { ArrowLeft, BookOpen, ChevronLeft, ChevronRight } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import type { Assignment } from '@/lib/contracts/reading';
import { useUser } from '../account/signed-in';
import { SaveStatus } from '../shell/save-status';
import { Button, buttonClass } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Badge } from '../ui/notice';
import { RoomHeader } from '../ui/room';
import { useKeys } from '../viewer/use-keys';
import { FlagOrSkip } from './flag-or-skip';
import { KeyHelp } from './key-help';
import { readHref } from './read-href';

function CaseLink({
  label,
  href,
  children,
}: {
  label: string;
  href: string | null;
  children: ReactNode;
}): ReactNode {
  return href ? (
    <Link href={href} aria-label={label} className={buttonClass('quiet', true)}>
      {children}
    </Link>
  ) : (
    <Button small tone="quiet" aria-label={label} disabled>
      {children}
    </Button>
  );
}

function Instructions({ text }: { text: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button small tone="quiet" onClick={() => setOpen(true)}>
        <BookOpen aria-hidden /> Instructions
      </Button>
      <Dialog title="Instructions" open={isOpen} onClose={() => setOpen(false)}>
        <p className="written">{text}</p>
      </Dialog>
    </>
  );
}

/** `keyHelp` takes the place of the reading room's sheet of keys. */
export function ReadingHeader({
  assignment,
  keyHelp = <KeyHelp />,
}: {
  assignment: Assignment;
  keyHelp?: ReactNode;
}): ReactNode {
  const { studyId, role, mode, progress, protocol } = assignment;
  const router = useRouter();
  const { name } = useUser();
  const [previous, next] = [assignment.previousAssignmentId, assignment.nextAssignmentId].map(
    (id) => id && readHref(role, id),
  );
  useKeys({ ',': () => previous && router.push(previous), '.': () => next && router.push(next) });
  const home = mode === 'preview' ? 'Protocol' : 'Worklist';
  return (
    <RoomHeader>
      <Link href={`/studies/${studyId}/${home.toLowerCase()}`} className={buttonClass('quiet', true)}>
        <ArrowLeft aria-hidden /> {home}
      </Link>
      <CaseLink label="Previous case" href={previous}>
        <ChevronLeft />
      </CaseLink>
      <h1 className="shrink-0 font-semibold">{assignment.label}</h1>
      <CaseLink label="Next case" href={next}>
        <ChevronRight />
      </CaseLink>
      <span className="text-quiet truncate text-xs">
        {assignment.studyName}
        {progress.total > 0 && ` · ${progress.submitted} of ${progress.total} submitted`}
      </span>
      {mode === 'preview' && <Badge warn>Preview: counts for nothing</Badge>}
      {mode === 'calibration' && <Badge>Calibration</Badge>}
      {assignment.synthetic && <Badge warn>Synthetic data</Badge>}
      <span className="flex-1" />
      <SaveStatus assignmentId={assignment.id} />
      <FlagOrSkip assignment={assignment} />
      {protocol.instructions && <Instructions text={protocol.instructions} />}
      {keyHelp}
      <span className="text-quiet max-w-40 truncate pr-1 text-xs">{name}</span>
    </RoomHeader>
  );
}
