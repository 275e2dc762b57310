import { randomUUID } from 'node:crypto';
import { ApiError } from '@/lib/contracts/api-error';
import type { TextJobRequest } from '@/lib/contracts/text-jobs';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { TextProvenance } from '@/lib/domain/text-provenance';
import type { App } from '../app';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { requirePi } from '../auth/permissions';
import type { ModelEndpoint } from '../db/generated/client';
import { asJson, lockStudy, type Transaction } from '../db/transaction';
import { requireEndpointFor } from '../language-model/endpoints';
import { newestLexiconVersion, studyLexicon } from '../lexicon/study-lexicon';
import { enqueueTextJob, UNDER_WAY } from './run-job';
import { taskNamed } from './tasks';
import type { TextTask } from './text-task';

export const canDo = ({ model }: TextTask, { takesImages }: ModelEndpoint): boolean =>
  model !== undefined && (takesImages || !model.needsImages);

function provenanceOf(task: TextTask, endpoint: ModelEndpoint | null, { data }: Lexicon): TextProvenance {
  const version = endpoint ? canDo(task, endpoint) && task.model?.promptVersion : task.builtIn?.version;
  if (!version)
    throw new ApiError('invalid', `${endpoint?.name ?? 'The built-in engine'} cannot do this task.`);
  return {
    task: task.name,
    engine: endpoint ? 'endpoint' : 'built-in',
    version,
    endpoint: endpoint?.name ?? null,
    model: endpoint?.model ?? null,
    lexicon: { name: data.name, version: data.version },
  };
}

export async function refuseSecond(
  db: Transaction,
  { studyId, task, subject, endpointId }: Pick<TextJobRequest, 'studyId' | 'task' | 'subject' | 'endpointId'>,
): Promise<void> {
  if (await db.textJob.count({ where: { studyId, task, subject, endpointId, state: UNDER_WAY } }))
    throw new ApiError('conflict', 'This engine is already at work on this. Wait for it, or cancel it.');
}

/** Authorises, creates the job with its units, and queues it. Gives its id. */
export async function startTextJob(app: App, actor: Actor, request: TextJobRequest): Promise<string> {
  const { prisma } = app;
  const { studyId, subject, endpointId, limit } = request;
  await requirePi(prisma, actor, studyId);
  const task = await taskNamed(request.task);
  const parsed = task.options.safeParse(request.options);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw new ApiError('invalid', `${['options', ...path].join('.')}: ${message}.`);
  }
  const endpoint = endpointId === null ? null : await requireEndpointFor(prisma, studyId, endpointId);
  const lexiconVersion = await newestLexiconVersion(prisma, studyId);
  const lexicon = await studyLexicon(prisma, studyId, lexiconVersion);
  const provenance = provenanceOf(task, endpoint, lexicon);
  const head = { id: randomUUID(), studyId, actorId: actor.user?.id ?? null, subject };
  const job = { ...head, options: parsed.data, provenance, lexicon };
  await task.authorise?.(prisma, actor, job);
  const units = (await task.units(prisma, job)).slice(0, limit);
  if (units.length === 0) throw new ApiError('conflict', 'There is nothing left for this job to do.');

  const alike = { studyId, task: task.name, subject, endpointId };
  await refuseSecond(prisma, alike);
  const options = { ...request.options, ...(await task.open?.(app, job, units)) };

  await prisma.$transaction(async (tx) => {
    await lockStudy(tx, studyId);
    await refuseSecond(tx, alike);
    const stored = { options: asJson(options), provenance: asJson(provenance), lexiconVersion };
    await tx.textJob.create({ data: { ...head, ...alike, ...stored, state: 'queued' } });
    await tx.$executeRaw`
      INSERT INTO "TextUnit" ("jobId", position, key, "caseId")
      SELECT ${job.id}, position, key, "caseId"
      FROM unnest(${units.map(({ key }) => key)}::text[], ${units.map(({ caseId }) => caseId)}::text[])
        WITH ORDINALITY AS x(key, "caseId", position)`;
    await task.begin?.(tx, job);
    const detail = { task: task.name, endpointId, model: provenance.model, units: units.length };
    await audit(tx, actor, { action: 'textJob.start', subjectId: job.id, studyId, detail });
  });
  await enqueueTextJob(app, job.id, provenance);
  return job.id;
}
