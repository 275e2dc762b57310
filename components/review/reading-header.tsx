import { ArrowLeft, ChevronLeft, ChevronRight } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import type { Assignment, WorklistEntry } from '@/lib/contracts/reading';
import { useUser } from '../account/signed-in';
import { SaveStatus } from '../shell/save-status';
import { Button, buttonClass } from '../ui/button';
import { Badge } from '../ui/notice';
import { useKeys } from '../viewer/use-keys';
import { KeyHelp } from './key-help';

export function ReadingHeader({
  assignment,
  worklist,
}: {
  assignment: Assignment;
  worklist: WorklistEntry[];
}): ReactNode {
  const router = useRouter();
  const { name } = useUser();
  const place = worklist.findIndex(({ id }) => id === assignment.id);
  const [previous, next] = place < 0 ? [] : [worklist[place - 1], worklist[place + 1]];
  const open = (entry: WorklistEntry | undefined): void => entry && router.push(`/read/${entry.id}`);
  useKeys({ ',': () => open(previous), '.': () => open(next) });
  return (
    <header className="border-line bg-panel col-span-2 flex h-10 items-center gap-2 border-b px-2">
      <Link href={`/studies/${assignment.studyId}/worklist`} className={buttonClass('quiet', true)}>
        <ArrowLeft aria-hidden /> Worklist
      </Link>
      <Button
        small
        tone="quiet"
        aria-label="Previous case"
        disabled={!previous}
        onClick={() => open(previous)}
      >
        <ChevronLeft />
      </Button>
      <h1 className="shrink-0 font-semibold">{assignment.label}</h1>
      <Button small tone="quiet" aria-label="Next case" disabled={!next} onClick={() => open(next)}>
        <ChevronRight />
      </Button>
      <span className="text-quiet truncate text-xs">
        {assignment.studyName}
        {worklist.length > 0 &&
          ` · ${worklist.filter(({ state }) => state === 'submitted').length} of ${worklist.length} submitted`}
      </span>
      {assignment.synthetic && <Badge warn>Synthetic data</Badge>}
      <span className="flex-1" />
      <SaveStatus assignmentId={assignment.id} />
      <KeyHelp />
      <span className="text-quiet max-w-40 truncate pr-1 text-xs">{name}</span>
    </header>
  );
}
