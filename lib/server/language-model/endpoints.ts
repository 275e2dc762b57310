import { z } from 'zod';
import { ApiError } from '@/lib/contracts/api-error';
import { modelEndpointsApi, type ModelEndpoint } from '@/lib/contracts/model-endpoints';
import type { Prompt, PromptImage } from '@/lib/domain/prompt';
import { audit } from '../audit';
import { requireAdministrator } from '../auth/permissions';
import { seal } from '../auth/sealing';
import type { ModelEndpoint as StoredEndpoint } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { connect } from './chat';
import { Model } from './model';
import { isModelError } from './model-error';

const shown = ({ apiKey, ...rest }: StoredEndpoint): ModelEndpoint => ({ ...rest, hasKey: apiKey !== null });

/** Anyone at this machine can be the demo's PI, so an endpoint for every study is not for the demo. */
export async function endpointsFor(db: Transaction, studyId: string): Promise<StoredEndpoint[]> {
  const isDemo = (await db.study.count({ where: { id: studyId, isDemo: true } })) > 0;
  const all = await db.modelEndpoint.findMany({ orderBy: { name: 'asc' } });
  return all.filter(({ studyIds }) => (studyIds.length > 0 ? studyIds.includes(studyId) : !isDemo));
}

export async function requireEndpointFor(
  db: Transaction,
  studyId: string,
  id: string,
): Promise<StoredEndpoint> {
  const found = (await endpointsFor(db, studyId)).find((each) => each.id === id);
  if (!found) throw new ApiError('notFound', 'There is no such model endpoint for this study.');
  return found;
}

export async function requireEndpoint(db: Transaction, id: string): Promise<StoredEndpoint> {
  const found = await db.modelEndpoint.findUnique({ where: { id } });
  if (!found) throw new ApiError('notFound', 'There is no such model endpoint.');
  return found;
}

async function requireFreeName(db: Transaction, name: string, ownId = ''): Promise<void> {
  if (await db.modelEndpoint.count({ where: { name, NOT: { id: ownId } } }))
    throw new ApiError('conflict', `There is already an endpoint called “${name}”.`);
}

export const listEndpoints = defineUseCase(modelEndpointsApi.list, async ({ prisma }, actor) => {
  requireAdministrator(actor);
  return { endpoints: (await prisma.modelEndpoint.findMany({ orderBy: { name: 'asc' } })).map(shown) };
});

export const addEndpoint = defineUseCase(modelEndpointsApi.add, async ({ prisma }, actor, settings) => {
  requireAdministrator(actor);
  return prisma.$transaction(async (tx) => {
    await requireFreeName(tx, settings.name);
    const added = await tx.modelEndpoint.create({
      data: { ...settings, apiKey: settings.apiKey ? seal(settings.apiKey) : null },
    });
    const detail = { url: added.url, model: added.model, studyIds: added.studyIds };
    await audit(tx, actor, { action: 'endpoint.add', subjectId: added.id, studyId: null, detail });
    return shown(added);
  });
});

export const changeEndpoint = defineUseCase(
  modelEndpointsApi.change,
  async ({ prisma }, actor, { endpointId: id, apiKey, ...settings }) => {
    requireAdministrator(actor);
    return prisma.$transaction(async (tx) => {
      const before = await requireEndpoint(tx, id);
      await requireFreeName(tx, settings.name, id);
      if (before.apiKey && apiKey === undefined && before.url !== settings.url)
        throw new ApiError(
          'invalid',
          'The stored key is not sent to a new address. Type it again, or remove it.',
        );
      const data = { ...settings, apiKey: apiKey === '' ? null : apiKey && seal(apiKey) };
      const detail = {
        url: settings.url,
        model: settings.model,
        studyIds: settings.studyIds ?? before.studyIds,
      };
      await audit(tx, actor, { action: 'endpoint.change', subjectId: id, studyId: null, detail });
      return shown(await tx.modelEndpoint.update({ where: { id }, data }));
    });
  },
);

export const removeEndpoint = defineUseCase(modelEndpointsApi.remove, async ({ prisma }, actor, input) => {
  requireAdministrator(actor);
  return prisma.$transaction(async (tx) => {
    const { id } = await requireEndpoint(tx, input.endpointId);
    await tx.modelEndpoint.delete({ where: { id } });
    await audit(tx, actor, { action: 'endpoint.remove', subjectId: id, studyId: null });
    return {};
  });
});

const TRIAL: Prompt<{ organ: string }> = {
  instructions: 'Name the organ in the sentence.',
  reply: z.object({ organ: z.string().max(40) }),
  maxTokens: 256,
};

async function blankImage(): Promise<PromptImage> {
  const { encode } = await import('fast-png');
  const png = encode({ width: 64, height: 64, channels: 3, data: new Uint8Array(64 * 64 * 3) });
  return { caption: 'A blank image.', png };
}

export const testEndpoint = defineUseCase(
  modelEndpointsApi.test,
  async ({ prisma }, actor, { endpointId }, { request }) => {
    requireAdministrator(actor);
    const settings = await requireEndpoint(prisma, endpointId);
    const startedMs = performance.now();
    let error = null;
    try {
      await new Model(await connect(settings, 1), request.signal).ask(
        TRIAL,
        { sentence: 'The liver is normal.' },
        settings.takesImages ? [await blankImage()] : [],
      );
    } catch (failure) {
      if (!isModelError(failure)) throw failure;
      error = failure.message;
    }
    return { error, elapsedMs: performance.now() - startedMs };
  },
);
