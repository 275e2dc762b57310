import path from 'node:path';
import { Readable } from 'node:stream';
import { ApiError } from '@/lib/contracts/api-error';
import { modelsApi } from '@/lib/contracts/models';
import { audit } from '../audit';
import { requireAdministrator, requireUser } from '../auth/permissions';
import { defineUseCase } from '../use-case';
import { installedModels, installPackage, keyOf, removePackage } from './package-store';

export const listModels = defineUseCase(modelsApi.list, async (app, actor) => {
  if (!actor.isOperator) requireUser(actor);
  return { models: await installedModels(app) };
});

export const addModel = defineUseCase(modelsApi.add, async (app, actor, { folder }) => {
  requireAdministrator(actor);
  if (!path.isAbsolute(folder))
    throw new ApiError('invalid', 'Give the full path of a folder on the server.');
  const model = await installPackage(app, folder);
  await audit(app.prisma, actor, { action: 'model.add', subjectId: model.id, studyId: null });
  return model;
});

export const removeModel = defineUseCase(modelsApi.remove, async (app, actor, { modelId }) => {
  requireAdministrator(actor);
  await removePackage(app, modelId);
  await audit(app.prisma, actor, { action: 'model.remove', subjectId: modelId, studyId: null });
  return {};
});

/** Not for the HTTP cache: the worker keeps a file itself, once it has checked it. */
export const getModelFile = defineUseCase(modelsApi.file, async (app, actor, { modelId, name }) => {
  requireUser(actor);
  const key = keyOf(modelId, name);
  const bytes = await app.files.size(key);
  if (bytes === null)
    throw new ApiError('notFound', `The model has no file ${name}. It may have been removed.`);
  const headers = { 'content-type': 'application/octet-stream', 'content-length': String(bytes) };
  const body = Readable.from(app.files.stream(key), { objectMode: false });
  return new Response(Readable.toWeb(body) as ReadableStream, { headers });
});
