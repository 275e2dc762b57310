import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { isUnderWay, MOST_FAILURES_LISTED, textJobsApi, type TextJob } from '@/lib/contracts/text-jobs';
import { describeEngine } from '@/lib/domain/text-provenance';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice, Notice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';
import { count, moment } from '../ui/wording';

function stateOf({ state, units }: TextJob): [word: string, colour: string] {
  if (state === 'done') return units.failed > 0 ? ['Ended with failures', 'text-bad'] : ['Done', 'text-good'];
  if (state === 'failed') return ['Stopped', 'text-bad'];
  return [{ queued: 'Waiting', running: 'Running', cancelled: 'Cancelled' }[state], 'text-warn'];
}

function Failures({ job }: { job: TextJob }): ReactNode {
  return (
    <Loaded query={useApi(textJobsApi.failures, { studyId: useStudy().id, jobId: job.id })}>
      {({ failures }) => (
        <>
          <p className="text-quiet">
            Nothing was stored for these.
            {job.units.failed > MOST_FAILURES_LISTED && ` The first ${MOST_FAILURES_LISTED} are listed.`}
          </p>
          <Table head={['Case', 'Why']}>
            {failures.map(({ caseNumber, error }, place) => (
              <tr key={place}>
                <td>{caseNumber ?? '—'}</td>
                <td className="written">{error}</td>
              </tr>
            ))}
          </Table>
        </>
      )}
    </Loaded>
  );
}

export function JobRow({ job, unit }: { job: TextJob; unit: string }): ReactNode {
  const ofJob = { studyId: useStudy().id, jobId: job.id };
  const cancel = useAction(textJobsApi.cancel);
  const resume = useAction(textJobsApi.resume);
  const [showsFailures, setShowsFailures] = useState(false);
  const { pending, done, skipped, failed } = job.units;
  const { cachedCalls, promptTokens, completionTokens } = job.usage;
  const total = pending + done + skipped + failed;
  const [word, colour] = stateOf(job);
  const facts = [
    `${done.toLocaleString('en')} of ${count(total, unit)} done`,
    skipped > 0 && `${skipped.toLocaleString('en')} skipped`,
    job.provenance.engine === 'endpoint' &&
      `${count(promptTokens, 'token')} in, ${completionTokens.toLocaleString('en')} out`,
    cachedCalls > 0 && `${count(cachedCalls, 'call')} from the cache`,
    moment(job.createdAt),
  ];
  return (
    <li className="border-line grid gap-1.5 border-t pt-2">
      <div className="flex items-center gap-2">
        <span aria-live="polite" className={`font-medium whitespace-nowrap ${colour}`}>
          {word}
        </span>
        <span className="written min-w-0 flex-1">{describeEngine(job.provenance)}</span>
        {failed > 0 && (
          <Button small className="text-bad" onClick={() => setShowsFailures(true)}>
            {failed.toLocaleString('en')} failed
          </Button>
        )}
        {isUnderWay(job) ? (
          <Button small disabled={cancel.isPending} onClick={() => cancel.mutate(ofJob)}>
            Cancel
          </Button>
        ) : (
          (job.state !== 'done' || failed > 0) && (
            <Button small disabled={resume.isPending} onClick={() => resume.mutate(ofJob)}>
              {job.state === 'done' ? 'Retry' : 'Resume'}
            </Button>
          )
        )}
      </div>
      {isUnderWay(job) && <ProgressBar label="Progress of the job" fraction={1 - pending / total} />}
      <p className="text-quiet text-xs">{facts.filter(Boolean).join(' · ')}</p>
      {job.error && <Notice tone="bad">{job.error}</Notice>}
      <ErrorNotice error={cancel.error ?? resume.error} />
      <Dialog
        title={`${count(failed, unit)} failed`}
        open={showsFailures}
        onClose={() => setShowsFailures(false)}
      >
        <Failures job={job} />
      </Dialog>
    </li>
  );
}
