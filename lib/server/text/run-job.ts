import { textProvenanceSchema } from '@/lib/contracts/text-jobs';
import { isApiError } from '@/lib/contracts/api-error';
import { isInputError } from '@/lib/domain/input-error';
import type { TextProvenance } from '@/lib/domain/text-provenance';
import type { App } from '../app';
import type { TextJob } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { GAVE_UP, throwIfInterrupted, type JobKind } from '../jobs/job-kind';
import { isModelError, ModelError } from '../language-model/model-error';
import { studyLexicon } from '../lexicon/study-lexicon';
import { logFailure } from '../log';
import { taskNamed } from './tasks';
import type { TaskJob, TextTask } from './text-task';
import { workBuiltIn } from './work-built-in';
import { workWithModel } from './work-with-model';

export const UNDER_WAY = { in: ['queued' as const, 'running' as const] };
/** Each waits on a server for the most part, and a jury's judges should not wait for each other. */
const MODEL_JOBS_AT_ONCE = 3;
const CHECK_EVERY_MS = 1000;

const queueFor = ({ engine }: TextProvenance): 'model' | 'text' => (engine === 'endpoint' ? 'model' : 'text');

export function enqueueTextJob(app: App, id: string, provenance: TextProvenance): Promise<void> {
  return app.jobs.enqueue(queueFor(provenance), id);
}

export async function taskJobOf(db: Transaction, task: TextTask, stored: TextJob): Promise<TaskJob<unknown>> {
  return {
    ...stored,
    options: task.options.parse(stored.options),
    provenance: textProvenanceSchema.parse(stored.provenance),
    lexicon: await studyLexicon(db, stored.studyId, stored.lexiconVersion),
  };
}

async function work(app: App, stored: TextJob, signal: AbortSignal): Promise<void> {
  const task = await taskNamed(stored.task);
  const job = await taskJobOf(app.prisma, task, stored);
  const { provenance } = job;
  const isBuiltIn = provenance.engine === 'built-in';
  if (provenance.version !== (isBuiltIn ? task.builtIn?.version : task.model?.promptVersion))
    throw new ModelError('DeltaRead has been upgraded since this job began. Start a new one.', true);
  await (isBuiltIn ? workBuiltIn : workWithModel)({ app, task, job, signal });
  await task.finish?.(app, job, signal);
}

async function runJob(app: App, id: string, stopping: AbortSignal): Promise<void> {
  const { textJob } = app.prisma;
  const [stored] = await textJob.updateManyAndReturn({
    where: { id, state: UNDER_WAY },
    data: { state: 'running' },
  });
  if (!stored) return;
  const running = { id, state: 'running' as const };
  const ending = new AbortController();
  const end = (): void => ending.abort();
  stopping.addEventListener('abort', end);
  const watch = setInterval(
    () =>
      textJob.count({ where: running }).then(
        (count) => count > 0 || end(),
        () => {},
      ),
    CHECK_EVERY_MS,
  );
  try {
    stopping.throwIfAborted();
    await work(app, stored, ending.signal);
    await textJob.updateMany({ where: running, data: { state: 'done' } });
  } catch (error) {
    if (ending.signal.aborted) return;
    throwIfInterrupted(error, stopping);
    const isForUser = isModelError(error) || isInputError(error) || isApiError(error);
    if (!isForUser) logFailure('A text job failed.', error, { textJobId: id });
    const message = isForUser ? error.message : 'The server could not go on. Its log says why.';
    await textJob.updateMany({ where: running, data: { state: 'failed', error: message } });
  } finally {
    clearInterval(watch);
    stopping.removeEventListener('abort', end);
  }
}

const jobsIn = (queue: 'model' | 'text', lanes: number): JobKind => ({
  run: runJob,
  lanes,
  async pending({ prisma }) {
    const select = { id: true, provenance: true };
    const jobs = await prisma.textJob.findMany({ where: { state: UNDER_WAY }, select });
    return jobs.filter(({ provenance }) => queueFor(textProvenanceSchema.parse(provenance)) === queue);
  },
  giveUp: ({ prisma }, id) =>
    prisma.textJob.updateMany({ where: { id, state: UNDER_WAY }, data: { state: 'failed', error: GAVE_UP } }),
});

export const builtInJobs = jobsIn('text', 1);
export const modelJobs = jobsIn('model', MODEL_JOBS_AT_ONCE);
