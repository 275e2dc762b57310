import { Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useProgress, type DeltaMedState } from '@/lib/client/use-deltamed';
import type { DeltaMedEvent } from '@/lib/domain/deltamed/result';
import { Button } from '../ui/button';
import { ErrorNotice } from '../ui/notice';
import { ModelCard } from './model-card';
import type { EventActions } from './model-events';
import { ModelResult } from './model-result';
import type { PlaceActions } from './not-assessable';
import { RunProgress } from './run-progress';
import { WrittenReports } from './written-report';

export function DeltaMedPanel({
  model,
  isReady,
  eventsItem,
  onShow,
  onShowPlace,
}: Omit<EventActions, 'shown'> & PlaceActions & { model: DeltaMedState; isReady: boolean }): ReactNode {
  // Kept here, because both lists can show an event, and A must add the one that the panes show.
  const [shown, setShown] = useState<DeltaMedEvent | null>(null);
  const show = (event: DeltaMedEvent): void => {
    setShown(event);
    onShow(event);
  };
  const showPlace: PlaceActions['onShowPlace'] = (locationMm) => {
    setShown(null);
    onShowPlace(locationMm);
  };
  const { result } = model;
  const progress = useProgress(model);
  const manifest = model.manifest.data;
  return (
    <div className="grid gap-3 p-3">
      {manifest && <p className="text-warn text-xs">{manifest.card.notice}</p>}
      {result && (
        <ModelResult
          result={result}
          eventsItem={eventsItem}
          shown={shown}
          onShow={show}
          onShowPlace={showPlace}
        />
      )}
      {result && <WrittenReports writing={model.writing} onShow={show} />}
      {progress && <RunProgress progress={progress} onCancel={model.cancel} />}
      {!result && !progress && (
        <>
          <Button tone="primary" disabled={!isReady} onClick={() => model.start()}>
            <Play aria-hidden /> {isReady ? 'Run DeltaMed' : 'Waiting for the registration…'}
          </Button>
          <p className="text-quiet text-xs">
            It runs in this browser. The PI sees that you were shown its result.
          </p>
        </>
      )}
      <ErrorNotice error={model.error ?? model.manifest.error} />
      {manifest && <ModelCard manifest={manifest} open={!result} />}
    </div>
  );
}
