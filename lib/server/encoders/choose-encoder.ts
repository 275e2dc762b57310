import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { ApiError } from '@/lib/contracts/api-error';
import { encodersApi } from '@/lib/contracts/encoders';
import { ENCODER_ROLES, type EncoderRole } from '@/lib/domain/encoders/encoder';
import { audit } from '../audit';
import { requireAdministrator } from '../auth/permissions';
import { defineUseCase } from '../use-case';
import { hubAddress } from './hub';
import { choiceFile, choiceFor, DEFAULT_ENCODER, type EncoderChoice } from './open-encoder';

const underWay = new Map<EncoderRole, number>();

export const listEncoders = defineUseCase(encodersApi.list, async ({ config }, actor) => {
  requireAdministrator(actor);
  const encoders = ENCODER_ROLES.map(async (role) => ({
    role,
    ...((await choiceFor(config.dataFolder, role)) ?? { source: null, layer: null }),
    suggested: role === 'bleurt' ? null : DEFAULT_ENCODER,
    fraction: underWay.get(role) ?? null,
  }));
  return { hub: hubAddress(), encoders: await Promise.all(encoders) };
});

export const chooseEncoder = defineUseCase(
  encodersApi.choose,
  async ({ config: { dataFolder }, prisma, runTask }, actor, { role, source, layer }, { request }) => {
    requireAdministrator(actor);
    if (layer !== null && role !== 'bertScore')
      throw new ApiError('invalid', 'Only BERTScore reads a chosen layer.');
    if (underWay.has(role))
      throw new ApiError('conflict', 'Another encoder is being fetched for this metric.');
    underWay.set(role, 0);
    await runTask(
      'tryEncoder',
      { dataFolder, role, source, layer },
      {
        signal: request.signal,
        onProgress: ({ fraction }) => underWay.has(role) && underWay.set(role, fraction),
      },
    ).finally(() => underWay.delete(role));
    const file = choiceFile(dataFolder, role);
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(`${file}.new`, JSON.stringify({ format: 1, source, layer } satisfies EncoderChoice));
    await rename(`${file}.new`, file);
    await audit(prisma, actor, {
      action: 'encoder.choose',
      subjectId: role,
      studyId: null,
      detail: { source, layer },
    });
    return {};
  },
);

export const removeEncoder = defineUseCase(
  encodersApi.remove,
  async ({ config, prisma }, actor, { role }) => {
    requireAdministrator(actor);
    await rm(choiceFile(config.dataFolder, role), { force: true });
    await audit(prisma, actor, { action: 'encoder.remove', subjectId: role, studyId: null });
    return {};
  },
);
