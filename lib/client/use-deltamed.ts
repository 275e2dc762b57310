import { useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { COMPACT_MODEL_PATH, MANIFEST_FILE, modelManifestSchema } from '@/lib/contracts/deltamed';
import type { DeltaMedInput, DeltaMedRun, ModelManifest } from '@/lib/contracts/deltamed';
import { readingApi } from '@/lib/contracts/reading';
import type { DeltaMedProgress } from '@/lib/domain/deltamed/result';
import { call, fetchOk } from './api';
import { runDeltaMed } from './deltamed';

/** The share of the bar given to slices that are still on their way. */
const LOADING_SHARE = 0.15;

export interface DeltaMedState {
  manifest: UseQueryResult<ModelManifest>;
  /** Set while it runs. */
  progress: DeltaMedProgress | null;
  result: DeltaMedRun | null;
  error: Error | null;
  start(): void;
  cancel(): void;
}

export type GatherInput = (
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
) => Promise<DeltaMedInput>;

const fetchManifest = async (): Promise<ModelManifest> =>
  modelManifestSchema.parse(await (await fetchOk(`${COMPACT_MODEL_PATH}/${MANIFEST_FILE}`)).json());

export function useDeltaMed(assignmentId: string, gatherInput: GatherInput): DeltaMedState {
  const manifest = useQuery({ queryKey: [COMPACT_MODEL_PATH], queryFn: fetchManifest, staleTime: Infinity });
  const [progress, setProgress] = useState<DeltaMedProgress | null>(null);
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);

  const run = useMutation({
    // Heat maps are large, and are of no use once the case is left.
    gcTime: 0,
    async mutationFn(signal: AbortSignal): Promise<DeltaMedRun> {
      const loading = (fraction: number): void =>
        setProgress({ stage: 'Loading the slices', fraction: fraction * LOADING_SHARE });
      loading(0);
      const result = await runDeltaMed(await gatherInput(loading, signal), {
        signal,
        onProgress: ({ stage, fraction }) =>
          setProgress({ stage, fraction: LOADING_SHARE + fraction * (1 - LOADING_SHARE) }),
      });
      const { weightsSha256, backend, outOfScope, report, events } = result;
      const model = (await fetchManifest()).name;
      await call(
        readingApi.recordModelShowing,
        { assignmentId, model, weightsSha256, backend, outOfScope, report, events },
        signal,
      );
      return result;
    },
  });

  return {
    manifest,
    progress: run.isPending ? progress : null,
    result: run.data ?? null,
    error: run.error,
    start() {
      running.current = new AbortController();
      run.mutate(running.current.signal);
    },
    cancel() {
      running.current?.abort();
      run.reset();
    },
  };
}
