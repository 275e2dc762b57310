import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { cohortApi } from '@/lib/contracts/cohort';
import { importsApi, type Import, type ImportResult } from '@/lib/contracts/imports';
import { totalLines } from '@/lib/domain/cohort/totals';
import { Button } from '../ui/button';
import { ErrorNotice, Notice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';
import { count } from '../ui/wording';
import { Exclusions, Figures } from './figures';

export const isUnderWay = ({ state, registrationsPending }: Import): boolean =>
  state === 'queued' || state === 'running' || registrationsPending > 0;

export function CancelButton({ importId, children }: { importId: string; children: string }): ReactNode {
  const cancel = useAction(importsApi.cancel);
  return (
    <>
      <Button disabled={cancel.isPending} onClick={() => cancel.mutate({ importId })}>
        {children}
      </Button>
      <ErrorNotice error={cancel.error} />
    </>
  );
}

function Failure({ id: importId, error, resumable }: Import): ReactNode {
  const resume = useAction(cohortApi.resume);
  if (!resumable) return <Notice tone="bad">{`${error}\nNothing was imported.`}</Notice>;
  return (
    <>
      <Notice tone="bad">{error}</Notice>
      <div className="flex items-center gap-3">
        <Button onClick={() => resume.mutate({ importId })}>Resume</Button>
        <CancelButton importId={importId}>Discard</CancelButton>
        <span className="text-quiet text-xs">Patients who were already stored stay either way.</span>
      </div>
      <ErrorNotice error={resume.error} />
    </>
  );
}

function Result({ result, state, registrationsPending }: Import & { result: ImportResult }): ReactNode {
  const { cases, notes, totals, exclusions = [] } = result;
  const lines = totals
    ? [state === 'done' ? 'The cohort is imported.' : 'Cancelled. The patients stored until then stay.']
    : cases.map(({ label, created, itemsAdded }) =>
        created
          ? `Imported as ${label}, with ${count(itemsAdded, 'item')}.`
          : `These scans are already ${label}. ${count(itemsAdded, 'item')} added.`,
      );
  return (
    <>
      <p className="flex items-center gap-2">
        {state === 'done' && <Check aria-hidden className="text-good size-4" />}
        {lines.join(' ')}
        {registrationsPending > 0 && (
          <span className="text-quiet">
            Registering {totals ? count(registrationsPending, 'pair') : 'the pair'}…
          </span>
        )}
      </p>
      {totals && <Figures figures={totalLines(totals)} />}
      <Exclusions counts={exclusions} />
      {notes.length > 0 && (
        <Notice tone="warn">
          <div tabIndex={0} className="max-h-60 overflow-y-auto">
            {notes.join('\n')}
          </div>
        </Notice>
      )}
    </>
  );
}

/** An import in any state but its preview. */
export function ImportStatus(shown: Import): ReactNode {
  const { id, state, progress, result, error } = shown;
  if (error) return <Failure {...shown} />;
  if (result) return <Result {...shown} result={result} />;
  if (state === 'cancelled') return <p>The import was cancelled.</p>;
  return (
    <div className="flex items-center gap-3">
      {state === 'uploading' ? (
        <p className="flex-1">
          An upload is unfinished. If it has stopped, choose the same files again and it goes on.
        </p>
      ) : (
        <>
          <span className="w-64 shrink-0">{progress?.stage ?? 'Waiting'}…</span>
          <ProgressBar label="Import" fraction={progress?.fraction ?? 0} />
        </>
      )}
      <CancelButton importId={id}>{state === 'uploading' ? 'Discard' : 'Cancel'}</CancelButton>
    </div>
  );
}
