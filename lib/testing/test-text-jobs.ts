import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import { isUnderWay, textJobsApi, type TextJob } from '@/lib/contracts/text-jobs';
import type { TestClient } from './test-client';

type Request = z.input<typeof textJobsApi.start.input>;

/** The task's newest job, once it has ended. */
export async function endedJob(
  pi: Pick<TestClient, 'call'>,
  { studyId, task, subject }: Pick<Request, 'studyId' | 'task' | 'subject'>,
): Promise<TextJob> {
  for (;;) {
    const [job] = (await pi.call(textJobsApi.list, { studyId, task, subject })).jobs;
    if (!isUnderWay(job)) return job;
    await sleep(50);
  }
}

export async function runTextJob(pi: Pick<TestClient, 'call'>, request: Request): Promise<TextJob> {
  await pi.call(textJobsApi.start, request);
  return endedJob(pi, request);
}
