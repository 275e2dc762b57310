'use client';

import { useQueryClient } from '@tanstack/react-query';
import { Download, Upload, Users } from 'lucide-react';
import Link from 'next/link';
import { useSearchParams } from 'next/navigation';
import { Suspense, useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { requestFor } from '@/lib/contracts/endpoint';
import { leaderboardApi, type BenchmarkInfo, type Leaderboard } from '@/lib/contracts/leaderboard';
import { BENCHMARK_LABELS } from '@/lib/domain/leaderboard/tally';
import { MetricUpload } from '../dashboard/metric-upload';
import { useStudy } from '../studies/study-layout';
import { Button, buttonClass } from '../ui/button';
import { Pick } from '../ui/controls';
import { Empty, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice, Notice } from '../ui/notice';
import { Comparison } from './comparison';
import { isUnderWay } from './run-state';
import { RunsTable } from './runs-table';
import { UploadDialog } from './upload-dialog';
import { VIEWS } from './views';

interface BoardProps {
  data: Leaderboard;
  benchmark: BenchmarkInfo;
  release: Leaderboard['releases'][number];
  pickers: ReactNode;
}

function Board({ data, benchmark, release, pickers }: BoardProps): ReactNode {
  const studyId = useStudy().id;
  const queries = useQueryClient();
  const board = { studyId, releaseId: release.id, benchmark: benchmark.id };
  const [isUploading, setUploading] = useState(false);
  const [compared, setCompared] = useState<string[]>([]);
  const scoreReaders = useAction(leaderboardApi.scoreReaders);
  const runs = data.runs.filter((run) => run.releaseId === release.id && run.benchmark === benchmark.id);
  const [first, second] = compared.flatMap((id) =>
    runs.filter((run) => run.id === id && run.state === 'scored'),
  );
  const Start = VIEWS[benchmark.id]?.Start;
  return (
    <>
      <div className="flex flex-wrap items-end gap-3">
        {pickers}
        <span className="flex-1" />
        {runs.length > 0 && (
          <a href={requestFor(leaderboardApi.exportCsv, board).url} download className={buttonClass()}>
            <Download aria-hidden /> Export the table
          </a>
        )}
        {data.isPi && benchmark.hasReaders && (
          <Button disabled={scoreReaders.isPending} onClick={() => scoreReaders.mutate(board)}>
            <Users aria-hidden /> Score the readers
          </Button>
        )}
        {data.isPi && (
          <Button tone="primary" onClick={() => setUploading(true)}>
            <Upload aria-hidden /> Upload predictions
          </Button>
        )}
      </div>
      <ErrorNotice error={scoreReaders.error} />
      {release.isSynthetic && (
        <Notice tone="warn">This release holds synthetic cases or simulated reads.</Notice>
      )}
      {runs.length === 0 ? (
        <Empty>
          No model has been scored against this release.{' '}
          {data.isPi && 'Upload its predictions to see it here.'}
        </Empty>
      ) : (
        <Section title="Runs">
          <RunsTable
            studyId={studyId}
            benchmark={benchmark}
            runs={runs}
            compared={compared}
            onCompare={setCompared}
          />
          <p className="text-quiet text-xs">
            Under each figure is its 95% interval, by patient. ↓ marks where lower is better. Tick two runs to
            compare them; open one to see each {benchmark.unitName}. Runs on a part of the release come last.
          </p>
        </Section>
      )}
      {second && <Comparison studyId={studyId} unitName={benchmark.unitName} runs={[first, second]} />}
      {data.isPi && Start && (
        <Start studyId={studyId} releaseId={release.id} onChange={() => void queries.invalidateQueries()} />
      )}
      {data.isPi && benchmark.ratedBy === 'reading' && runs.length > 0 && (
        <Section
          title="Scores computed elsewhere"
          action={
            <Link
              href={`/studies/${studyId}/results?section=metrics`}
              className="text-accent hover:underline"
            >
              Correlation with physicians’ ratings
            </Link>
          }
        >
          <MetricUpload metric={null} />
        </Section>
      )}
      {isUploading && <UploadDialog {...board} benchmark={benchmark} onClose={() => setUploading(false)} />}
    </>
  );
}

/** The benchmark and the release are in the address, so that the way back from a run keeps them. */
function Chosen({ data }: { data: Leaderboard }): ReactNode {
  const studyId = useStudy().id;
  const search = useSearchParams();
  const offered = data.benchmarks.filter(({ id }) =>
    data.releases.some((release) => release.benchmarks.includes(id)),
  );
  const latest = data.runs.at(-1);
  const benchmark =
    offered.find(({ id }) => id === (search.get('benchmark') ?? latest?.benchmark)) ?? offered.at(0);
  if (!benchmark) {
    return (
      <Empty>
        Models are scored against a frozen release, and this study has none that holds a benchmark’s items.
        {data.isPi && (
          <Link href={`/studies/${studyId}/releases`} className={buttonClass('primary')}>
            Make a release
          </Link>
        )}
      </Empty>
    );
  }
  const releases = data.releases.filter(({ benchmarks }) => benchmarks.includes(benchmark.id));
  const lastUsed = data.runs.findLast((run) => run.benchmark === benchmark.id)?.releaseId;
  const release = releases.find(({ id }) => id === (search.get('release') ?? lastUsed)) ?? releases[0];
  const go = (to: Record<string, string>): void =>
    window.history.replaceState(null, '', `?${new URLSearchParams(to)}`);
  const pickers = (
    <>
      <Pick
        label="Benchmark"
        value={benchmark.id}
        options={offered.map(({ id }) => [id, BENCHMARK_LABELS[id]])}
        onChange={(id) => go({ benchmark: id })}
      />
      <Pick
        label="Release"
        value={release.id}
        options={releases.map(({ id, number, name }) => [id, `${number}. ${name.slice(0, 60)}`])}
        onChange={(id) => go({ benchmark: benchmark.id, release: id })}
      />
    </>
  );
  return <Board data={data} benchmark={benchmark} release={release} pickers={pickers} />;
}

export function LeaderboardPage(): ReactNode {
  const query = useApi(
    leaderboardApi.get,
    { studyId: useStudy().id },
    { refetchInterval: ({ state }) => (state.data?.runs.some(isUnderWay) ? 1000 : false) },
  );
  return (
    <Suspense>
      <Loaded query={query}>{(data) => <Chosen data={data} />}</Loaded>
    </Suspense>
  );
}
