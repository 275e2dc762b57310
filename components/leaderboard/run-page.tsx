'use client';

import { useQueryClient } from '@tanstack/react-query';
import { ArrowLeft, Download } from 'lucide-react';
import Link from 'next/link';
import { useParams } from 'next/navigation';
import { useRef, useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { requestFor } from '@/lib/contracts/endpoint';
import { leaderboardApi, type Leaderboard, type RunDetails } from '@/lib/contracts/leaderboard';
import { BENCHMARK_LABELS } from '@/lib/domain/leaderboard/tally';
import { TraceSummary } from '../agents/trace-summary';
import { buttonClass } from '../ui/button';
import { Loaded } from '../ui/loaded';
import { Badge } from '../ui/notice';
import { count, moment } from '../ui/wording';
import { boardHref, RunActions } from './run-actions';
import { GroupTable, RunFigures } from './run-figures';
import { isUnderWay, RunBadges, RunState } from './run-state';
import { UnitList } from './unit-list';
import { VIEWS } from './views';

function Provenance({ run: { provenance, result, createdAt } }: { run: RunDetails }): ReactNode {
  const { description, unknown, unknownIds } = provenance;
  return (
    <div className="text-quiet written grid gap-1 text-xs">
      <p>
        {[
          description,
          `${moment(createdAt)}.`,
          result && `${count(result.counts.patients, 'patient')}.`,
          ...(result?.scoredWith ?? []).map((part) => `${part}.`),
        ]
          .filter(Boolean)
          .join(' ')}
      </p>
      {[...provenance.notes, ...(result?.notes ?? [])].map((note) => (
        <p key={note}>{note}</p>
      ))}
      {unknown > 0 && (
        <details>
          <summary className="text-warn">{count(unknown, 'id')} not in the release, and not scored</summary>
          <p className="max-h-40 overflow-y-auto pt-1">
            {unknownIds.join(', ')}
            {unknown > unknownIds.length &&
              `, and ${(unknown - unknownIds.length).toLocaleString('en')} more`}
          </p>
        </details>
      )}
    </div>
  );
}

function Run({ studyId, run, board }: { studyId: string; run: RunDetails; board: Leaderboard }): ReactNode {
  const queries = useQueryClient();
  const [group, setGroup] = useState<string>();
  const list = useRef<HTMLDivElement>(null);
  const benchmark = board.benchmarks.find(({ id }) => id === run.benchmark);
  const release = board.releases.find(({ id }) => id === run.releaseId);
  const Panel = VIEWS[run.benchmark]?.Panel;
  if (!benchmark || !release) return null;
  return (
    <>
      <div className="grid gap-2">
        <Link
          href={boardHref(studyId, run)}
          className="text-quiet hover:text-ink flex items-center gap-1 justify-self-start"
        >
          <ArrowLeft aria-hidden className="size-4" /> {BENCHMARK_LABELS[run.benchmark]}, release{' '}
          {release.number}
        </Link>
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="written text-lg font-semibold">{run.model}</h2>
          {release.isSynthetic && <Badge warn>Synthetic release</Badge>}
          <RunBadges run={run} benchmark={benchmark} />
          <div className="min-w-0 flex-1">
            <RunState run={run} />
          </div>
          <a
            href={requestFor(leaderboardApi.exportUnits, { studyId, runId: run.id }).url}
            download
            className={buttonClass()}
          >
            <Download aria-hidden /> Export
          </a>
          {board.isPi && (
            <RunActions studyId={studyId} run={run} benchmark={benchmark} releases={board.releases} />
          )}
        </div>
        <Provenance run={run} />
      </div>
      {run.result && (
        <>
          <RunFigures result={run.result} />
          {Panel && <Panel studyId={studyId} run={run} onChange={() => void queries.invalidateQueries()} />}
          {run.benchmark === 'tumorvqa' && <TraceSummary studyId={studyId} runId={run.id} />}
          <GroupTable
            result={run.result}
            onGroup={(chosen) => {
              setGroup(chosen);
              list.current?.scrollIntoView();
            }}
          />
          <div ref={list}>
            <UnitList
              studyId={studyId}
              run={run}
              unitName={benchmark.unitName}
              group={group}
              onAllGroups={() => setGroup(undefined)}
            />
          </div>
        </>
      )}
    </>
  );
}

export function RunPage(): ReactNode {
  const { studyId, runId } = useParams<{ studyId: string; runId: string }>();
  const board = useApi(leaderboardApi.get, { studyId });
  const run = useApi(
    leaderboardApi.run,
    { studyId, runId },
    { refetchInterval: ({ state }) => (state.data && isUnderWay(state.data) ? 700 : false) },
  );
  return (
    <Loaded query={run}>
      {(details) => (
        <Loaded query={board}>{(data) => <Run studyId={studyId} run={details} board={data} />}</Loaded>
      )}
    </Loaded>
  );
}
