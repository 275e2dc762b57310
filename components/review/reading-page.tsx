'use client';

import { redirect, useParams } from 'next/navigation';
import { type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { useActiveTime } from '@/lib/client/use-active-time';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import { DeltaMedPanel } from '../deltamed/deltamed-panel';
import { Loaded } from '../ui/loaded';
import { Room } from '../ui/room';
import { Images } from '../viewer/images';
import { LesionsContext } from '../viewer/lesions-context';
import { HasOneDate, hasOneDate } from './question-heading';
import { readHref } from './read-href';
import { ReadingHeader } from './reading-header';
import { StrandedEdits } from './stranded-edits';
import { TaskPanel } from './task-panel';
import { useLiveItems } from './use-live-items';
import { useReadingImages } from './use-reading-images';

const hasPair = ({ scans }: Assignment): boolean => scans.baseline !== null && scans.followup !== null;

function ReadingRoom({ assignment }: { assignment: Assignment }): ReactNode {
  const { role, protocol } = assignment;
  const items = useLiveItems(assignment);
  const { viewer, lesions, model, isRegistered } = useReadingImages(assignment, items);
  useActiveTime(assignment);

  const modelPanel = role === 'physician' && protocol.deltaMed !== 'off' && hasPair(assignment) && (
    <DeltaMedPanel
      model={model}
      isReady={isRegistered}
      eventsItem={
        assignment.state === 'submitted' ? undefined : items.find(({ content }) => content.kind === 'events')
      }
      onShow={(event) => viewer?.showEvent(event)}
      onShowPlace={(locationMm) => viewer?.showPlace(locationMm)}
    />
  );
  return (
    <Room taskWidth={viewer ? 'clamp(25rem, 24vw, 30rem)' : '42vw'}>
      <ReadingHeader assignment={assignment} />
      <LesionsContext value={lesions}>
        <Images images={assignment} viewer={viewer} hasLesions />
        <HasOneDate value={hasOneDate(assignment)}>
          <TaskPanel assignment={assignment} items={items} model={modelPanel} />
        </HasOneDate>
      </LesionsContext>
    </Room>
  );
}

export function ReadingPage(): ReactNode {
  const { assignmentId } = useParams<{ assignmentId: string }>();
  const query = useApi(
    readingApi.assignment,
    { assignmentId },
    // Never from memory: a case that is opened again must show its answers and its lock as they now are.
    {
      gcTime: 0,
      refetchInterval: ({ state }) =>
        state.data && hasPair(state.data) && !state.data.registration ? 2000 : false,
    },
  );
  return (
    <>
      <Loaded query={query}>
        {(assignment) =>
          assignment.role === 'annotator' ? (
            redirect(readHref('annotator', assignment.id))
          ) : (
            <ReadingRoom key={assignment.id} assignment={assignment} />
          )
        }
      </Loaded>
      {!query.data && query.isError && <StrandedEdits assignmentId={assignmentId} />}
    </>
  );
}
