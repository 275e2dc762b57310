import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { isUnderWay, textJobsApi } from '@/lib/contracts/text-jobs';
import { TUMOR_TASK, type StudySelection, type TumorOverview } from '@/lib/contracts/tumorvqa';
import { LEVEL_LABELS, LEVELS } from '@/lib/domain/benchmarks/tumorvqa/subtypes';
import { useStudy } from '../studies/study-layout';
import { TextJobPanel } from '../text-jobs/text-job-panel';
import { Button } from '../ui/button';
import { Count, Tick, Ticks } from '../ui/controls';
import { ErrorNotice, Notice } from '../ui/notice';
import { count } from '../ui/wording';

export function DerivePanel({ overview }: { overview: TumorOverview }): ReactNode {
  const { id: studyId } = useStudy();
  const [selection, setSelection] = useState(overview.selection);
  const change = (changes: Partial<StudySelection>): void => setSelection({ ...selection, ...changes });
  const { casesWithMasks } = overview;
  const masks = (
    <Link href={`/studies/${studyId}/masks`} className="text-accent hover:underline">
      reference masks
    </Link>
  );
  return (
    <TextJobPanel
      task={TUMOR_TASK}
      title="Derive questions from masks"
      action="Derive questions"
      unit="case"
      options={{ selection }}
      disabled={casesWithMasks === 0 || selection.levels.length === 0}
    >
      {casesWithMasks === 0 ? (
        <Notice>No case has {masks} yet. Add them first.</Notice>
      ) : (
        <p className="text-quiet">
          {count(casesWithMasks, 'case')} {casesWithMasks === 1 ? 'has' : 'have'} {masks}. The authors’
          generator is unpublished, so the wording and rules are DeltaRead’s. Deriving again replaces the
          selection, but keeps what readers have worked on.
        </p>
      )}
      <Ticks
        label="Levels"
        options={LEVELS.map((level) => [level, LEVEL_LABELS[level]])}
        value={selection.levels}
        onChange={(levels) => change({ levels })}
      />
      <div className="grid max-w-2xl grid-cols-3 gap-3 [&_input]:min-w-0">
        <Count
          label="Most on a scan"
          blank="no limit"
          min={1}
          max={1000}
          value={selection.perScan}
          onChange={(perScan) => change({ perScan })}
        />
        <Count
          label="Most of one subtype"
          blank="no limit"
          min={1}
          max={1000}
          value={selection.perSubtype}
          onChange={(perSubtype) => change({ perSubtype })}
        />
        <Count
          label="Seed"
          min={0}
          max={2 ** 31}
          value={selection.seed}
          onChange={(seed) => change({ seed: seed ?? 0 })}
        />
      </div>
      <Tick
        label="Also ask about each pair’s baseline"
        value={selection.withBaselines}
        onChange={(withBaselines) => change({ withBaselines })}
      />
    </TextJobPanel>
  );
}

/** The job that it starts is followed in the panel above, which shares its list. */
export function StalePanel({ overview, onShow }: { overview: TumorOverview; onShow(): void }): ReactNode {
  const ofTask = { studyId: useStudy().id, task: TUMOR_TASK };
  const isAtWork = useApi(textJobsApi.list, ofTask).data?.jobs.some(isUnderWay);
  const start = useAction(textJobsApi.start);
  const stale = overview.subtypes.reduce((sum, row) => sum + row.stale, 0);
  if (stale === 0) return null;
  return (
    <Notice tone="warn">
      <div role="status" aria-label="Stale answers" className="flex flex-wrap items-center gap-2">
        <span className="min-w-0 flex-1">
          <b className="font-semibold">{count(stale, 'stale answer')}.</b> Their masks or thresholds have
          changed, and no release takes them. Those that come out the same again keep their reads.
        </span>
        <Button small onClick={onShow}>
          Show them
        </Button>
        <Button
          small
          tone="primary"
          disabled={isAtWork || start.isPending}
          onClick={() => start.mutate({ ...ofTask, endpointId: null, options: {} })}
        >
          {isAtWork ? 'Deriving…' : 'Derive them again'}
        </Button>
      </div>
      <ErrorNotice error={start.error} />
    </Notice>
  );
}
