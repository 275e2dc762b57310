import { useState, type ReactNode } from 'react';
import { MOST_SLICES, type ZeroShotOptions } from '@/lib/contracts/delta';
import type { RunDetails } from '@/lib/contracts/leaderboard';
import { useStudy } from '../studies/study-layout';
import { TextJobPanel } from '../text-jobs/text-job-panel';
import { Count, Pick } from '../ui/controls';

export function ZeroShotStart({ releaseId }: { releaseId: string }): ReactNode {
  const [options, setOptions] = useState<ZeroShotOptions>({ mode: 'direct', slices: 16, window: 'lung' });
  return (
    <TextJobPanel
      task="delta-zero-shot"
      subject={releaseId}
      title="Run a vision-language model"
      action="Run"
      unit="case"
      options={options}
    >
      <p className="text-quiet">
        Zero-shot, on evenly spaced axial slices of each pair. Its reports become a run.
      </p>
      <div className="grid grid-cols-3 gap-3 [&_:is(input,select)]:min-w-0">
        <Pick
          label="Mode"
          options={[
            ['direct', 'Direct: both scans at once'],
            ['twoStage', 'Two-stage: a report of each, then their difference'],
          ]}
          value={options.mode}
          onChange={(mode) => setOptions({ ...options, mode })}
        />
        <Count
          label="Slices of each scan"
          min={1}
          max={MOST_SLICES}
          value={options.slices}
          onChange={(slices) => slices && setOptions({ ...options, slices })}
        />
        <Pick
          label="Window"
          options={[
            ['lung', 'Lung'],
            ['softTissue', 'Soft tissue'],
            ['both', 'Both, as two images'],
          ]}
          value={options.window}
          onChange={(window) => setOptions({ ...options, window })}
        />
      </div>
    </TextJobPanel>
  );
}

export function RunEventsPanel({ run }: { run: RunDetails }): ReactNode {
  if (!useStudy().roles.includes('pi') || 'extractor' in run.provenance.facts) return null;
  return (
    <TextJobPanel
      task="delta-run-events"
      subject={run.id}
      title="Extract its events with a language model"
      action="Extract"
      unit="case"
    >
      <p className="text-quiet">
        Where a run has reports and no events, the built-in rules read them. Use the engine that extracted the
        reference’s events. The result is a second run on the leaderboard.
      </p>
    </TextJobPanel>
  );
}
