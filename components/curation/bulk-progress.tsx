import { useQueryClient } from '@tanstack/react-query';
import clsx from 'clsx';
import { useEffect, useRef, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { curationApi, type BulkAction, type Scope } from '@/lib/contracts/curation';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { CARD_CLASS } from '../ui/layout';
import { ErrorNotice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';
import { count, moment } from '../ui/wording';

const isUnderWay = (bulk?: BulkAction): boolean => bulk?.state === 'running' || bulk?.state === 'undoing';

/** The user's latest, newest first. When one ends, the questions are fetched again. */
export function useBulkActions(scope: Scope): BulkAction[] {
  const queries = useQueryClient();
  const { data } = useApi(
    curationApi.bulkActions,
    { studyId: useStudy().id, scope },
    { refetchInterval: ({ state }) => state.data?.bulkActions.some(isUnderWay) && 500 },
  );
  const ended = data?.bulkActions
    .filter((bulk) => !isUnderWay(bulk))
    .map(({ id, state }) => id + state)
    .join();
  const isBusy = data?.bulkActions.some(isUnderWay);
  const seen = useRef(ended);
  useEffect(() => {
    if (isBusy) return;
    if (seen.current !== undefined && seen.current !== ended) void queries.invalidateQueries();
    seen.current = ended;
  }, [ended, isBusy, queries]);
  return data?.bulkActions ?? [];
}

function describe({ action, state, changed, restored }: BulkAction): string {
  const done =
    action === 'submit' ? `${count(changed, 'case')} submitted` : `${count(changed, 'question')} ${action}`;
  const texts = {
    running: `${done} so far…`,
    done,
    stopped: `${done}, then stopped`,
    failed: `${done}, then it failed. The server’s log says why`,
    undoing: `${done}; undoing…`,
    undone:
      restored === changed
        ? `${done}, then undone`
        : `${done}; ${restored.toLocaleString('en')} undone, the rest changed or submitted since`,
  };
  return texts[state];
}

function Line({ bulk }: { bulk: BulkAction }): ReactNode {
  const which = { studyId: useStudy().id, bulkActionId: bulk.id };
  const stop = useAction(curationApi.stopBulk);
  const undo = useAction(curationApi.undoBulk);
  const canUndo =
    bulk.action !== 'submit' && bulk.changed > 0 && ['done', 'stopped', 'failed'].includes(bulk.state);
  return (
    <div className="grid gap-1">
      <div className="flex min-h-7 items-center gap-3">
        <span role="status" aria-label="Bulk action" className="shrink-0">
          {describe(bulk)}
        </span>
        {isUnderWay(bulk) ? (
          <ProgressBar label="Progress" fraction={bulk.fraction} />
        ) : (
          <span className="text-quiet flex-1 text-xs">{moment(bulk.createdAt)}</span>
        )}
        {bulk.state === 'running' && (
          <Button small disabled={stop.isPending} onClick={() => stop.mutate(which)}>
            Stop
          </Button>
        )}
        {canUndo && (
          <Button small disabled={undo.isPending} onClick={() => undo.mutate(which)}>
            Undo
          </Button>
        )}
      </div>
      <ErrorNotice error={stop.error ?? undo.error} />
    </div>
  );
}

export function BulkProgress({ actions: [latest, ...earlier] }: { actions: BulkAction[] }): ReactNode {
  return (
    <div className={clsx(CARD_CLASS, 'py-1.5!')}>
      <Line bulk={latest} />
      {earlier.length > 0 && (
        <details>
          <summary className="text-quiet text-xs">Earlier bulk actions</summary>
          {earlier.map((bulk) => (
            <Line key={bulk.id} bulk={bulk} />
          ))}
        </details>
      )}
    </div>
  );
}
