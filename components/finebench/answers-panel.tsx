import type { ReactNode } from 'react';
import { FINEBENCH_TASKS } from '@/lib/contracts/finebench';
import type { RunDetails } from '@/lib/contracts/leaderboard';
import { useStudy } from '../studies/study-layout';
import { TextJobPanel } from '../text-jobs/text-job-panel';

export function AnswersPanel({ run }: { run: RunDetails }): ReactNode {
  const { roles } = useStudy();
  if (run.provenance.source !== 'upload' || !roles.includes('pi')) return null;
  return (
    <details>
      <summary className="text-quiet">Answer with a language model instead</summary>
      <div className="pt-2">
        <TextJobPanel
          task={FINEBENCH_TASKS.answers}
          subject={run.id}
          title="Answer from this run’s reports"
          action="Answer"
          unit="report"
        >
          <p className="text-quiet">
            The built-in rules answered this run’s questions. A language model’s answers, in both directions,
            go on the leaderboard as a run of their own.
          </p>
        </TextJobPanel>
      </div>
    </details>
  );
}
