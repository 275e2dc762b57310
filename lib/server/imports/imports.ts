import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ApiError } from '@/lib/contracts/api-error';
import {
  importResultSchema,
  importsApi,
  progressSchema,
  type Import as ImportView,
} from '@/lib/contracts/imports';
import type { App } from '../app';
import type { Actor } from '../auth/actor';
import { isAdministrator, refuseDemo, requirePi } from '../auth/permissions';
import { AWAITS_REGISTRATION } from '../cases/register-case';
import type { Import } from '../db/generated/client';
import { asJson } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { ENDED } from './run-import';
import { stagingOf, uploadPath } from './staging';

const MAX_FILE_BYTES = 8 * 2 ** 30;
const RECENT_IMPORTS = 10;

async function requireImport(app: App, actor: Actor, id: string): Promise<Import> {
  const mine = isAdministrator(actor) ? {} : { study: { members: { some: { userId: actor.user?.id } } } };
  const found = await app.prisma.import.findFirst({ where: { id, ...mine } });
  if (!found) throw new ApiError('notFound', 'There is no such import.');
  await requirePi(app.prisma, actor, found.studyId);
  return found;
}

const tooLate = (): ApiError =>
  new ApiError('conflict', 'This import has already started or ended. Begin a new one.');

async function viewOf(app: App, found: Import): Promise<ImportView> {
  const result = importResultSchema.nullable().parse(found.result);
  const id = { in: result?.cases.map((saved) => saved.id) ?? [] };
  return {
    ...found,
    createdAt: found.createdAt.toISOString(),
    progress: progressSchema.nullable().parse(found.progress),
    result,
    registrationsPending: await app.prisma.case.count({ where: { id, ...AWAITS_REGISTRATION } }),
  };
}

export const listImports = defineUseCase(importsApi.list, async (app, actor, { studyId }) => {
  await requirePi(app.prisma, actor, studyId);
  const recent = await app.prisma.import.findMany({
    where: { studyId, state: { notIn: ['uploading', 'cancelled'] } },
    orderBy: { createdAt: 'desc' },
    take: RECENT_IMPORTS,
  });
  return { imports: await Promise.all(recent.map((found) => viewOf(app, found))) };
});

export const getImport = defineUseCase(importsApi.get, async (app, actor, { importId }) =>
  viewOf(app, await requireImport(app, actor, importId)),
);

export const createImport = defineUseCase(importsApi.create, async (app, actor, { studyId }) => {
  refuseDemo(await requirePi(app.prisma, actor, studyId));
  const { id } = await app.prisma.import.create({
    data: { studyId, actorId: actor.user?.id, state: 'uploading' },
  });
  return { importId: id };
});

export const uploadFile = defineUseCase(
  importsApi.upload,
  async (app, actor, { importId, path: name }, { request }) => {
    if ((await requireImport(app, actor, importId)).state !== 'uploading') throw tooLate();
    if (request.bodyUsed) throw new ApiError('invalid', 'Send the file as application/octet-stream.');
    const file = uploadPath(app, importId, name);
    async function* limited(): AsyncIterable<Uint8Array> {
      let size = 0;
      for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
        size += chunk.length;
        if (size > MAX_FILE_BYTES)
          throw new ApiError('tooLarge', `${name}: an upload may be at most ${MAX_FILE_BYTES / 2 ** 30} GB.`);
        yield chunk;
      }
    }
    await mkdir(path.dirname(file), { recursive: true });
    try {
      await pipeline(limited, createWriteStream(file));
    } catch (error) {
      await rm(file, { force: true });
      throw (error as NodeJS.ErrnoException).code === 'ENOSPC'
        ? new ApiError('tooLarge', "The server's disk is full.")
        : error;
    }
    return {};
  },
);

export const startImport = defineUseCase(importsApi.start, async (app, actor, { importId: id, pair }) => {
  await requireImport(app, actor, id);
  // Only the command line may name a path on the server.
  const locate = (name: string): string =>
    actor.isOperator && path.isAbsolute(name) ? name : uploadPath(app, id, name);
  const request = {
    ...pair,
    baseline: { ...pair.baseline, path: locate(pair.baseline.path) },
    followup: { ...pair.followup, path: locate(pair.followup.path) },
    tables: pair.tables.map(locate),
  };
  const { count } = await app.prisma.import.updateMany({
    where: { id, state: 'uploading' },
    data: { state: 'queued', request: asJson(request) },
  });
  if (count === 0) throw tooLate();
  await app.jobs.enqueue('import', id);
  return {};
});

export const cancelImport = defineUseCase(importsApi.cancel, async (app, actor, { importId: id }) => {
  await requireImport(app, actor, id);
  const cancel = async (...states: Import['state'][]): Promise<boolean> =>
    (
      await app.prisma.import.updateMany({
        where: { id, state: { in: states } },
        data: { state: 'cancelled', ...ENDED },
      })
    ).count > 0;
  // A running job notices, stops, and removes the files itself.
  if (await cancel('uploading', 'queued'))
    await rm(stagingOf(app, id).root, { recursive: true, force: true });
  else await cancel('running');
  return {};
});
