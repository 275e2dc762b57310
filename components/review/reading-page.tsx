'use client';

import { useParams } from 'next/navigation';
import { useEffect, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { useActiveTime } from '@/lib/client/use-active-time';
import { useDeltaMed } from '@/lib/client/use-deltamed';
import { useRegistration } from '@/lib/client/use-registration';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import { DeltaMedPanel } from '../deltamed/deltamed-panel';
import { Loaded } from '../ui/loaded';
import { Images } from '../viewer/images';
import { SourceReports } from '../viewer/source-reports';
import { useViewer } from '../viewer/use-viewer';
import { ReadingHeader } from './reading-header';
import { StrandedEdits } from './stranded-edits';
import { TaskPanel } from './task-panel';
import { useLiveItems } from './use-live-items';

const hasPair = ({ scans }: Assignment): boolean => scans.baseline !== null && scans.followup !== null;

function ReadingRoom({ assignment }: { assignment: Assignment }): ReactNode {
  const { id, role, protocol } = assignment;
  const registration = useRegistration(assignment);
  const { viewer, error, attach } = useViewer(assignment, registration);
  const items = useLiveItems(assignment);
  useActiveTime(assignment);

  const model = useDeltaMed(id, async (onProgress, signal) => {
    if (!viewer || !registration) throw new Error('The pair is not ready yet.');
    if (
      Object.values(assignment.scans).some(
        (scan) => scan?.facts.spacingUnknown || scan?.facts.orientationUnknown,
      )
    ) {
      throw new Error('DeltaMed names sides and sizes, and the files of this case do not give them.');
    }
    const baseline = await viewer.volume('baseline', signal, (fraction) => onProgress(fraction / 2));
    const followup = await viewer.volume('followup', signal, (fraction) => onProgress(0.5 + fraction / 2));
    return { baseline, followup, registration };
  });
  const heatMaps = model.result?.heatMaps ?? null;
  useEffect(() => viewer?.setHeatMaps(heatMaps), [viewer, heatMaps]);

  const modelPanel = role === 'physician' && protocol.deltaMed !== 'off' && hasPair(assignment) && (
    <DeltaMedPanel
      model={model}
      isReady={viewer !== null && registration !== null}
      eventsItem={
        assignment.state === 'submitted' ? undefined : items.find(({ content }) => content.kind === 'events')
      }
      onShow={(event) => viewer?.showEvent(event)}
    />
  );
  return (
    <main className="grid h-screen grid-cols-[minmax(0,1fr)_clamp(25rem,24vw,30rem)] grid-rows-[auto_minmax(0,1fr)] overflow-hidden">
      <ReadingHeader assignment={assignment} />
      {hasPair(assignment) ? (
        <Images assignment={assignment} viewer={viewer} error={error} attach={attach} />
      ) : (
        <SourceReports assignment={assignment} fill />
      )}
      <TaskPanel assignment={assignment} items={items} model={modelPanel} />
    </main>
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
        {(assignment) => <ReadingRoom key={assignment.id} assignment={assignment} />}
      </Loaded>
      {!query.data && query.isError && <StrandedEdits assignmentId={assignmentId} />}
    </>
  );
}
