import { useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { COMPACT_MODEL_PATH, MANIFEST_FILE, modelManifestSchema } from '@/lib/contracts/deltamed';
import type { DeltaMedInput, DeltaMedRun, ModelManifest, PaperRun } from '@/lib/contracts/deltamed';
import type { InstalledModel } from '@/lib/contracts/models';
import { readingApi } from '@/lib/contracts/reading';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import type { CrossCheck } from '@/lib/domain/deltamed/paper/cross-check';
import type { WritingProgress } from '@/lib/domain/deltamed/paper/write-report';
import { call, fetchOk } from './api';
import { runDeltaMed, writeWithPackage, type DeltaMedOptions } from './deltamed';
import { Store } from './store';

/** The share of the bar given to slices that are still on their way. */
const LOADING_SHARE = 0.15;
/** Each step draws the bar again, which costs more than copying a few slices. */
const LOADING_STEPS = 8;

export interface RunState<Choice, Result> {
  isRunning: boolean;
  /** Outside React's state, or each step would render the whole reading page. `useProgress` reads it. */
  latest: Store<{ progress: WritingProgress | null }>;
  result: Result | null;
  error: Error | null;
  start(choice: Choice): void;
  cancel(): void;
}

export interface WrittenReport extends PaperRun, CrossCheck {
  model: InstalledModel;
  report: Report;
}

export interface DeltaMedState extends RunState<void, DeltaMedRun> {
  manifest: UseQueryResult<ModelManifest>;
  /** The paper's model. It follows the compact one, against which its events are checked. */
  writing: RunState<InstalledModel, WrittenReport>;
}

/** Pixels that are finer than `spacingMm` may be averaged up to it. */
export type GatherInput = (
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
  spacingMm: number,
) => Promise<DeltaMedInput>;

const fetchManifest = async (): Promise<ModelManifest> =>
  modelManifestSchema.parse(await (await fetchOk(`${COMPACT_MODEL_PATH}/${MANIFEST_FILE}`)).json());

function useRun<Choice, Result>(
  gatherInput: GatherInput,
  spacingMm: number,
  work: (input: Promise<DeltaMedInput>, options: DeltaMedOptions, choice: Choice) => Promise<Result>,
): RunState<Choice, Result> {
  const [latest] = useState(() => new Store<{ progress: WritingProgress | null }>({ progress: null }));
  const setProgress = (progress: WritingProgress): void => latest.set({ progress });
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  const run = useMutation({
    // Heat maps are large, and are of no use once the case is left.
    gcTime: 0,
    async mutationFn({ choice, signal }: { choice: Choice; signal: AbortSignal }): Promise<Result> {
      let shownStep = -1;
      const loading = (fraction: number): void => {
        const step = Math.floor(fraction * LOADING_STEPS);
        if (step === shownStep) return;
        shownStep = step;
        setProgress({ stage: 'Loading the slices', fraction: fraction * LOADING_SHARE });
      };
      const onProgress = (made: WritingProgress): void =>
        setProgress({ ...made, fraction: LOADING_SHARE + made.fraction * (1 - LOADING_SHARE) });
      loading(0);
      return work(gatherInput(loading, signal, spacingMm), { signal, onProgress }, choice);
    },
  });
  return {
    isRunning: run.isPending,
    latest,
    result: run.data ?? null,
    error: run.error,
    start(choice) {
      running.current = new AbortController();
      run.mutate({ choice, signal: running.current.signal });
    },
    cancel() {
      running.current?.abort();
      run.reset();
    },
  };
}

/** Null unless it runs. */
export function useProgress<Choice, Result>(run: RunState<Choice, Result>): WritingProgress | null {
  const { progress } = useSyncExternalStore(run.latest.subscribe, run.latest.get);
  return run.isRunning ? progress : null;
}

export function useDeltaMed(assignmentId: string, gatherInput: GatherInput): DeltaMedState {
  const manifest = useQuery({ queryKey: [COMPACT_MODEL_PATH], queryFn: fetchManifest, staleTime: Infinity });

  const compact: RunState<void, DeltaMedRun> = useRun(
    gatherInput,
    manifest.data?.preprocessing.spacingMm ?? 0,
    async (input, options) => {
      const result = await runDeltaMed(input, options);
      const { weightsSha256, backend, outOfScope, report, events } = result;
      const model = (await fetchManifest()).name;
      const showing = { assignmentId, model, weightsSha256, backend, outOfScope, report, events };
      await call(readingApi.recordModelShowing, showing, options.signal);
      return result;
    },
  );

  const writing = useRun<InstalledModel, WrittenReport>(gatherInput, 0, async (input, options, model) => {
    // The compact model's showing has already marked the read as aided, so the text may stream unrecorded.
    if (!compact.result) throw new Error('Run the compact model first.');
    const run = await writeWithPackage(model, await input, options);
    // The lexicon is large, and most reads never need it.
    const { crossCheck, sectionsOf } = await import('@/lib/domain/deltamed/paper/cross-check');
    const report = sectionsOf(run.text);
    const checked = crossCheck(report, compact.result);
    const { weightsSha256, backend } = run;
    const events = checked.events.map(({ type, text }) => ({
      type,
      text,
      confidence: null,
      baseline: null,
      followup: null,
    }));
    const showing = {
      assignmentId,
      model: model.manifest.name,
      weightsSha256,
      backend,
      outOfScope: null,
      report,
      events,
    };
    await call(readingApi.recordModelShowing, showing, options.signal);
    return { ...run, ...checked, model, report };
  });

  return { ...compact, manifest, writing };
}
