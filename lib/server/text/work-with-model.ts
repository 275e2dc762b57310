import { setMaxListeners } from 'node:events';
import { isApiError } from '@/lib/contracts/api-error';
import { isInputError } from '@/lib/domain/input-error';
import type { App } from '../app';
import type { ModelEndpoint } from '../db/generated/client';
import { throwIfInterrupted } from '../jobs/job-kind';
import { chatReplySchema, connect } from '../language-model/chat';
import type { Connection } from '../language-model/connection';
import { Model, type ReplyCache } from '../language-model/model';
import { isModelError, ModelError } from '../language-model/model-error';
import { logFailure } from '../log';
import {
  addUsage,
  isAnyErased,
  pendingUnits,
  settleUnits,
  type PendingUnit,
  type Tried,
  type Work,
} from './units';

const UNITS_A_ROUND = 500;
/** After so many, the fault is hardly in the units, and going on would only spend tokens. */
const MOST_FAILURES_IN_A_ROW = 20;

const cacheOf = ({ prisma }: App, caseId: string): ReplyCache => ({
  async get(key) {
    const found = await prisma.modelReply.findUnique({ where: { caseId_key: { caseId, key } } });
    return found && chatReplySchema.parse(found.reply);
  },
  async set(key, reply) {
    const where = { caseId_key: { caseId, key } };
    await prisma.modelReply.upsert({ where, create: { caseId, key, reply }, update: { reply } });
  },
});

/** As it stands now. An administrator can change or remove it while a job runs. */
async function endpointOf(app: App, jobId: string, model: string | null): Promise<ModelEndpoint> {
  const job = await app.prisma.textJob.findUnique({ where: { id: jobId }, include: { endpoint: true } });
  const endpoint = job?.endpoint;
  if (!endpoint) throw new ModelError('This job’s endpoint was removed. Start a new job.', true);
  if (endpoint.studyIds.length > 0 && !endpoint.studyIds.includes(job.studyId))
    throw new ModelError('This job’s endpoint is now kept for other studies. Start a new job.', true);
  if (endpoint.model !== model)
    throw new ModelError(`This job’s endpoint now serves ${endpoint.model}. Start a new job.`, true);
  return endpoint;
}

async function tryUnit(work: Work, connection: Connection, unit: PendingUnit): Promise<Tried> {
  const { app, task, job, signal } = work;
  const model = new Model(connection, signal, cacheOf(app, unit.caseId));
  try {
    const [input] = await task.load(app, job, [unit], signal);
    if (input === null || !task.model) return { unit, input, outcome: null };
    return { unit, input, outcome: { output: await task.model.run(input, model, job) } };
  } catch (error) {
    throwIfInterrupted(error, signal);
    if (await isAnyErased(work, [unit])) return { unit, input: null, outcome: null };
    if (isApiError(error) || (isModelError(error) && error.stopsAll)) throw error;
    if (isInputError(error) || isModelError(error))
      return { unit, input: null, outcome: { error: error.message } };
    // It fails only its unit, or the job could never get past that one.
    logFailure('A unit of a text job failed.', error, { textJobId: job.id });
    return { unit, input: null, outcome: { error: 'The server could not do this one. Its log says why.' } };
  } finally {
    if (model.usage.calls + model.usage.cachedCalls > 0) await addUsage(work, model.usage);
  }
}

export async function workWithModel(work: Work): Promise<void> {
  const { app, job, signal } = work;
  setMaxListeners(0, signal);
  const current = (): Promise<ModelEndpoint> => endpointOf(app, job.id, job.provenance.model);
  let failuresInARow = 0;
  for (;;) {
    const units = await pendingUnits(work, UNITS_A_ROUND);
    if (units.length === 0) return;
    const endpoint = await current();
    const connection = await connect(endpoint);
    // A connection keeps the endpoint's limit within its process, and these locks keep it among processes.
    const seats = Array.from(
      { length: endpoint.concurrency },
      (_, n) => `seat ${n} ${endpoint.url} ${endpoint.model}`,
    );
    const takeUnits = async (): Promise<void> => {
      for (let unit = units.shift(); unit; unit = units.shift()) {
        signal.throwIfAborted();
        const { url, apiKey } = await current();
        if (url !== endpoint.url || apiKey !== endpoint.apiKey) return;
        const ask = tryUnit.bind(null, work, connection, unit);
        const tried = await (app.config.databaseUrl ? app.jobs.inTurn(seats, ask, signal) : ask());
        await settleUnits(work, [tried]);
        failuresInARow = tried.outcome && 'error' in tried.outcome ? failuresInARow + 1 : 0;
        if (failuresInARow >= MOST_FAILURES_IN_A_ROW)
          throw new ModelError(`It stopped after ${MOST_FAILURES_IN_A_ROW} failures in a row.`, true);
      }
    };
    // When one lane stops, the others finish the unit that they hold, so that no paid reply is thrown away.
    const lanes = Array.from({ length: endpoint.concurrency }, () =>
      takeUnits().finally(() => units.splice(0)),
    );
    for (const lane of await Promise.allSettled(lanes)) if (lane.status === 'rejected') throw lane.reason;
  }
}
