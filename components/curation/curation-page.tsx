'use client';

import { redirect, useParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { useActiveTime } from '@/lib/client/use-active-time';
import { curationApi } from '@/lib/contracts/curation';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import { KeyHelp } from '../review/key-help';
import { HasOneDate, hasOneDate } from '../review/question-heading';
import { readHref } from '../review/read-href';
import { ReadingHeader } from '../review/reading-header';
import { StrandedEdits } from '../review/stranded-edits';
import { useLiveItems } from '../review/use-live-items';
import { Loaded } from '../ui/loaded';
import { Room } from '../ui/room';
import { CaseViewer } from '../viewer/case-viewer';
import { useKeys } from '../viewer/use-keys';
import { CurationPanel } from './curation-panel';
import { useCuration, type Curating } from './use-curation';

const KEYS: [string, string][] = [
  ['A', 'Accept'],
  ['E', 'Edit; Enter finishes'],
  ['R', 'Reject; then a digit for the reason, or type one and Enter'],
  ['F, Shift+F', 'Escalate to a physician; with a note'],
  ['U, Ctrl+Z', 'Undo'],
  ['[ ]', 'Previous and next question'],
  [', .', 'Previous and next case'],
  ['Ctrl+Enter', 'Submit the case'],
  ['Esc', 'Leave a text field'],
];

function CurationKeys({ curating: { judge, undo, step } }: { curating: Curating }): null {
  // A key that is held down must not judge question after question.
  const once = (act: (event: KeyboardEvent) => void) => (event: KeyboardEvent) => !event.repeat && act(event);
  useKeys({
    a: once(() => judge('accepted')),
    e: once(() => judge('edited')),
    r: once(() => judge('rejected')),
    f: once(({ shiftKey }) => judge('escalated', shiftKey)),
    u: once(undo),
    'Mod+z': once(({ shiftKey }) => !shiftKey && undo()),
    '[': () => step(-1),
    ']': () => step(1),
  });
  return null;
}

function CurationRoom({ assignment }: { assignment: Assignment }): ReactNode {
  const notes = useApi(curationApi.notes, { assignmentId: assignment.id });
  const curating = useCuration(
    useLiveItems(assignment),
    notes.data?.notes ?? [],
    assignment.state === 'submitted',
  );
  useActiveTime(assignment);
  return (
    <Room taskWidth="clamp(27rem, 28vw, 36rem)">
      {/* Ahead of the viewer, so that R and U are heard here first. */}
      <CurationKeys curating={curating} />
      <ReadingHeader assignment={assignment} keyHelp={<KeyHelp task={KEYS} />} />
      <CaseViewer images={assignment} />
      <HasOneDate value={hasOneDate(assignment)}>
        <CurationPanel assignment={assignment} curating={curating} notesError={notes.error} />
      </HasOneDate>
    </Room>
  );
}

export function CurationPage(): ReactNode {
  const { assignmentId } = useParams<{ assignmentId: string }>();
  // Never from memory: a case that is opened again must show its verdicts and its lock as they now are.
  const query = useApi(readingApi.assignment, { assignmentId }, { gcTime: 0 });
  if (query.data?.role === 'physician') redirect(readHref('physician', assignmentId));
  return (
    <>
      <Loaded query={query}>
        {(assignment) => <CurationRoom key={assignment.id} assignment={assignment} />}
      </Loaded>
      {!query.data && query.isError && <StrandedEdits assignmentId={assignmentId} />}
    </>
  );
}
