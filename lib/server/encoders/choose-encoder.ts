import { ApiError } from '@/lib/contracts/api-error';
import { encodersApi } from '@/lib/contracts/encoders';
import { ENCODER_ROLES, type EncoderRole } from '@/lib/domain/encoders/encoder';
import { audit } from '../audit';
import { requireAdministrator } from '../auth/permissions';
import type { FileStore } from '../storage/file-store';
import { defineUseCase } from '../use-case';
import { fetchedFraction, whileFetching } from './fetch-progress';
import { hubAddress } from './hub';
import { choiceFor, choiceKey, DEFAULT_ENCODER, type EncoderChoice } from './open-encoder';
import { ENCODERS_FOLDER } from './shared-copy';

async function setChoice(files: FileStore, role: EncoderRole, choice: EncoderChoice | null): Promise<void> {
  // A choice that cannot be read must still be replaceable.
  const before = await choiceFor(files, role).catch(() => null);
  await (choice ? files.write(choiceKey(role), [JSON.stringify(choice)]) : files.remove(choiceKey(role)));
  if (before?.copy) await files.removeFolder(`${ENCODERS_FOLDER}/${before.copy}`);
}

export const listEncoders = defineUseCase(encodersApi.list, async (app, actor) => {
  requireAdministrator(actor);
  const encoders = ENCODER_ROLES.map(async (role) => ({
    role,
    ...((await choiceFor(app.files, role)) ?? { source: null, layer: null }),
    suggested: role === 'bleurt' ? null : DEFAULT_ENCODER,
    fraction: await fetchedFraction(app, role),
  }));
  return { hub: hubAddress(), encoders: await Promise.all(encoders) };
});

export const chooseEncoder = defineUseCase(
  encodersApi.choose,
  async (app, actor, { role, source, layer }, { request }) => {
    requireAdministrator(actor);
    if (layer !== null && role !== 'bertScore')
      throw new ApiError('invalid', 'Only BERTScore reads a chosen layer.');
    const choice = await whileFetching(app, role, (report) =>
      app.runTask(
        'tryEncoder',
        { store: app.store.place, role, source, layer },
        { signal: request.signal, onProgress: ({ fraction }) => report(fraction) },
      ),
    );
    await setChoice(app.files, role, choice);
    await audit(app.prisma, actor, {
      action: 'encoder.choose',
      subjectId: role,
      studyId: null,
      detail: { source, layer },
    });
    return {};
  },
);

export const removeEncoder = defineUseCase(encodersApi.remove, async ({ files, prisma }, actor, { role }) => {
  requireAdministrator(actor);
  await setChoice(files, role, null);
  await audit(prisma, actor, { action: 'encoder.remove', subjectId: role, studyId: null });
  return {};
});
