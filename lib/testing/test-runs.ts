import { setTimeout as sleep } from 'node:timers/promises';
import { errorFrom } from '@/lib/contracts/api-error';
import { leaderboardApi, type RunDetails } from '@/lib/contracts/leaderboard';
import type { ChangeEvent } from '@/lib/domain/benchmarks/delta/change-event';
import type { BenchmarkId } from '@/lib/domain/leaderboard/tally';
import type { NewItem } from '@/lib/domain/study/item';
import type { TestClient } from './test-client';
import { makeRelease } from './test-curation';

export interface Board {
  studyId: string;
  releaseId: string;
  benchmark: BenchmarkId;
}

export const eventsItem = (...events: ChangeEvent[]): NewItem => ({
  content: { kind: 'events', events },
  referenceAnswer: null,
});

export const asJsonLines = (rows: object[]): string => rows.map((row) => JSON.stringify(row)).join('\n');

/** Releases the study as it stands, reviewed or not. */
export async function releaseAll(pi: TestClient, studyId: string, benchmark: BenchmarkId): Promise<Board> {
  return { studyId, benchmark, releaseId: (await makeRelease(pi, studyId, true)).id };
}

export async function whenScored(pi: TestClient, studyId: string, runId: string): Promise<RunDetails> {
  for (;;) {
    const run = await pi.call(leaderboardApi.run, { studyId, runId });
    if (run.state === 'failed') throw new Error(run.error ?? 'The run failed.');
    if (run.state === 'scored') return run;
    await sleep(20);
  }
}

/** Uploads a predictions file, and waits for its scores. `more` adds to the query: `model`, `options`, `missing`. */
export async function uploadRun(
  pi: TestClient,
  { studyId, ...board }: Board,
  body: string,
  more: Record<string, string> = {},
): Promise<RunDetails> {
  const reply = await pi.send(
    leaderboardApi.upload,
    { studyId },
    {
      body,
      headers: { 'content-type': 'application/octet-stream' },
      query: { ...board, model: 'A model', fileName: 'predictions.jsonl', ...more },
    },
  );
  if (!reply.ok) throw await errorFrom(reply);
  return whenScored(pi, studyId, ((await reply.json()) as { runId: string }).runId);
}
