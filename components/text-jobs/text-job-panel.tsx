import { useQueryClient } from '@tanstack/react-query';
import clsx from 'clsx';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { isUnderWay, textJobsApi } from '@/lib/contracts/text-jobs';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Count, Pick } from '../ui/controls';
import { CARD_CLASS } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice, Notice } from '../ui/notice';
import { JobRow } from './job-row';

interface TextJobPanelProps {
  task: string;
  title: string;
  /** The button's words. */
  action: string;
  /** What the job counts, in the singular: "case", "question". */
  unit: string;
  /** Keeps apart the jobs of one task on different things, such as runs. */
  subject?: string;
  options?: Record<string, unknown>;
  disabled?: boolean;
  /** What the task does, and the controls for its options. */
  children?: ReactNode;
}

const JOBS_SHOWN = 3;

/** Whatever else is on the page shows what a job made, so it is fetched again when one ends. */
function useRefreshWhenEnded(endedJobs: string | undefined): void {
  const queries = useQueryClient();
  const before = useRef(endedJobs);
  useEffect(() => {
    if (before.current !== undefined && before.current !== endedJobs) void queries.invalidateQueries();
    before.current = endedJobs;
  }, [endedJobs, queries]);
}

/** Starts a text task with either engine, and follows, cancels and resumes its jobs. */
export function TextJobPanel(props: TextJobPanelProps): ReactNode {
  const { task, title, action, unit, subject, options, disabled, children } = props;
  const ofTask = { studyId: useStudy().id, task, subject };
  const query = useApi(textJobsApi.list, ofTask, {
    refetchInterval: ({ state }) => state.data?.jobs.some(isUnderWay) && 800,
  });
  const start = useAction(textJobsApi.start);
  const [chosenId, setChosenId] = useState<string | null>(null);
  const [limit, setLimit] = useState<number | null>(null);
  const [showsAll, setShowsAll] = useState(false);
  useRefreshWhenEnded(
    query.data?.jobs.flatMap((job) => (isUnderWay(job) ? [] : `${job.id} ${job.units.done}`)).join(),
  );
  return (
    <section aria-label={title} className={clsx(CARD_CLASS, 'grid min-w-0 content-start gap-3')}>
      <h3 className="font-semibold">{title}</h3>
      {children}
      <Loaded query={query}>
        {({ engines, jobs }) => {
          const engine = engines.find(({ endpointId }) => endpointId === chosenId) ?? engines.at(0);
          const shown = jobs.filter((job, place) => showsAll || place < JOBS_SHOWN || isUnderWay(job));
          return (
            <>
              {engine ? (
                <div className="grid max-w-2xl grid-cols-[minmax(0,1fr)_6.5rem_auto] items-end gap-3 [&_:is(input,select)]:min-w-0">
                  <Pick
                    label="Engine"
                    value={engine.endpointId}
                    options={engines.map(({ endpointId, name, model }) => [
                      endpointId,
                      model ? `${name} (${model})` : name,
                    ])}
                    onChange={setChosenId}
                  />
                  <Count
                    label="At most"
                    blank={`all ${unit}s`}
                    min={1}
                    max={1e6}
                    value={limit}
                    onChange={setLimit}
                  />
                  <Button
                    tone="primary"
                    disabled={disabled || start.isPending}
                    onClick={() =>
                      start.mutate({
                        ...ofTask,
                        endpointId: engine.endpointId,
                        options,
                        limit: limit ?? undefined,
                      })
                    }
                  >
                    {action}
                  </Button>
                </div>
              ) : (
                <Notice>
                  No model that can do this is set up. An administrator can add one under Language models.
                </Notice>
              )}
              {engine?.endpointId && (
                <p className="text-quiet written text-xs">Patients’ data will be sent to {engine.name}.</p>
              )}
              <ErrorNotice error={start.error} />
              {jobs.length > 0 && (
                <ul aria-label="Jobs" className="grid gap-2">
                  {shown.map((job) => (
                    <JobRow key={job.id} job={job} unit={unit} />
                  ))}
                </ul>
              )}
              {shown.length < jobs.length && (
                <Button small tone="quiet" className="justify-self-start" onClick={() => setShowsAll(true)}>
                  Show earlier jobs
                </Button>
              )}
            </>
          );
        }}
      </Loaded>
    </section>
  );
}
