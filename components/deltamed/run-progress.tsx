import type { ReactNode } from 'react';
import type { Provenance } from '@/lib/contracts/deltamed';
import type { DeltaMedProgress } from '@/lib/domain/deltamed/result';
import { Button } from '../ui/button';
import { ProgressBar } from '../ui/progress-bar';
import { count } from '../ui/wording';

export function RunProgress({
  progress,
  onCancel,
}: {
  progress: DeltaMedProgress;
  onCancel(): void;
}): ReactNode {
  return (
    <div className="grid gap-2">
      <div className="flex items-center justify-between">
        <p role="status">{progress.stage}…</p>
        <Button small onClick={onCancel}>
          Cancel
        </Button>
      </div>
      <ProgressBar label="DeltaMed" fraction={progress.fraction} />
    </div>
  );
}

/** Such as "WebGPU, in 2.1 s". */
export const ranOn = ({ backend, threads, elapsedMs }: Provenance): string =>
  `${backend === 'webgpu' ? 'WebGPU' : `WebAssembly, ${count(threads, 'thread')}`}, in ${(elapsedMs / 1000).toFixed(1)} s`;
