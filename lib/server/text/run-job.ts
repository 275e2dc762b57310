import { textProvenanceSchema } from '@/lib/contracts/text-jobs';
import { isApiError } from '@/lib/contracts/api-error';
import { isInputError } from '@/lib/domain/input-error';
import type { TextProvenance } from '@/lib/domain/text-provenance';
import type { App } from '../app';
import type { TextJob } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { isModelError, ModelError } from '../language-model/model-error';
import { studyLexicon } from '../lexicon/study-lexicon';
import { taskNamed } from './tasks';
import type { TaskJob, TextTask } from './text-task';
import { workBuiltIn } from './work-built-in';
import { workWithModel } from './work-with-model';

export const UNDER_WAY = { in: ['queued' as const, 'running' as const] };
/** Each waits on a server for the most part, and a jury's judges should not wait for each other. */
const MODEL_JOBS_AT_ONCE = 3;
const CHECK_EVERY_MS = 1000;

export function enqueueTextJob(app: App, id: string, { engine }: TextProvenance): Promise<void> {
  return app.jobs.enqueue(engine === 'endpoint' ? 'model' : 'text', id);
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
    if (ending.signal.aborted || stopping.aborted) return;
    const isForUser = isModelError(error) || isInputError(error) || isApiError(error);
    if (!isForUser) console.error(`The text job ${id} failed.`, error);
    const message = isForUser ? error.message : 'The server could not go on. Its log says why.';
    await textJob.updateMany({ where: running, data: { state: 'failed', error: message } });
  } finally {
    clearInterval(watch);
    stopping.removeEventListener('abort', end);
  }
}

/** Takes up again the jobs that a restart interrupted. */
export async function startTextJobs(app: App): Promise<void> {
  for (const { id, provenance } of await app.prisma.textJob.findMany({ where: { state: UNDER_WAY } }))
    await enqueueTextJob(app, id, textProvenanceSchema.parse(provenance));
  // A job that is queued twice, or resumed before it has noticed its cancelling, waits for itself.
  const turns = new Map<string, Promise<void>>();
  const inTurn = async (id: string, signal: AbortSignal): Promise<void> => {
    const run = (): Promise<void> => runJob(app, id, signal);
    const turn = turns.get(id)?.then(run, run) ?? run();
    turns.set(id, turn);
    await turn.finally(() => turns.get(id) === turn && turns.delete(id));
  };
  await app.jobs.work('text', inTurn);
  for (let worker = 0; worker < MODEL_JOBS_AT_ONCE; worker++) await app.jobs.work('model', inTurn);
}
