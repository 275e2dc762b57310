import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DeltaMedState } from '@/lib/client/use-deltamed';
import { Button } from '../ui/button';
import { ErrorNotice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';
import { ModelCard } from './model-card';
import { ModelResult, type EventActions } from './model-result';

export function DeltaMedPanel({
  model,
  isReady,
  ...actions
}: EventActions & { model: DeltaMedState; isReady: boolean }): ReactNode {
  const { progress, result } = model;
  const manifest = model.manifest.data;
  return (
    <div className="grid gap-3 p-3">
      {manifest && <p className="text-warn text-xs">{manifest.card.notice}</p>}
      {result && <ModelResult result={result} {...actions} />}
      {progress && (
        <div className="grid gap-2">
          <div className="flex items-center justify-between">
            <p role="status">{progress.stage}…</p>
            <Button small onClick={model.cancel}>
              Cancel
            </Button>
          </div>
          <ProgressBar label="DeltaMed" fraction={progress.fraction} />
        </div>
      )}
      {!result && !progress && (
        <>
          <Button tone="primary" disabled={!isReady} onClick={model.start}>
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
