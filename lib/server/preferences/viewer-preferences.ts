import { preferencesApi, preferencesSchema } from '@/lib/contracts/preferences';
import { requireUser } from '../auth/permissions';
import { defineUseCase } from '../use-case';

export const getViewerPreferences = defineUseCase(preferencesApi.get, async (app, actor) => {
  const row = await app.prisma.viewerPreferences.findUnique({ where: { userId: requireUser(actor).id } });
  return preferencesSchema.parse(row?.value ?? {});
});

/** Not audited: it changes nothing of a study. */
export const setViewerPreferences = defineUseCase(preferencesApi.set, async (app, actor, value) => {
  const userId = requireUser(actor).id;
  await app.prisma.viewerPreferences.upsert({
    where: { userId },
    create: { userId, value },
    update: { value },
  });
  return {};
});
