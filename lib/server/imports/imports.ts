import path from 'node:path';
import {
  importResultSchema,
  importsApi,
  progressSchema,
  type Import as ImportView,
} from '@/lib/contracts/imports';
import type { App } from '../app';
import { refuseDemo, requirePi } from '../auth/permissions';
import { AWAITS_REGISTRATION } from '../cases/register-case';
import { Prisma, type Import } from '../db/generated/client';
import { asJson } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { isCohort } from './cohort/cohort-import';
import { clearImport } from './end-import';
import { mapPaths } from './import-pair';
import { enqueueImport, requireImport } from './require-import';
import { expireImports } from './tidy';
import { uploadName } from './upload-name';

const RECENT_IMPORTS = 10;

async function viewOf(app: App, found: Import): Promise<ImportView> {
  const result = importResultSchema.nullable().parse(found.result);
  const ids = result?.cases.map((saved) => saved.id) ?? [];
  // A large cohort's result lists only its first cases.
  const isPartial = result?.totals !== undefined && result.totals.created + result.totals.known > ids.length;
  const cases = isPartial ? { studyId: found.studyId } : { id: { in: ids } };
  return {
    ...found,
    createdAt: found.createdAt.toISOString(),
    resumable: found.state === 'failed' && isCohort(found),
    progress: progressSchema.nullable().parse(found.progress),
    result,
    registrationsPending: await app.prisma.case.count({ where: { ...cases, ...AWAITS_REGISTRATION } }),
  };
}

/** Every import that waits or runs, and the latest that have ended. */
export const listImports = defineUseCase(importsApi.list, async (app, actor, { studyId }) => {
  await requirePi(app.prisma, actor, studyId);
  const find = (where: Prisma.ImportWhereInput, take?: number): Promise<Import[]> =>
    app.prisma.import.findMany({ where: { studyId, ...where }, orderBy: { createdAt: 'desc' }, take });
  const open = await find({
    state: { not: 'cancelled' },
    OR: [{ request: { not: Prisma.DbNull } }, { resumeKey: { not: null }, actorId: { not: null } }],
  });
  const ended = await find(
    {
      id: { notIn: open.map(({ id }) => id) },
      OR: [{ state: { in: ['done', 'failed'] } }, { result: { not: Prisma.DbNull } }],
    },
    RECENT_IMPORTS,
  );
  const imports = [...open, ...ended].sort((a, b) => b.createdAt.getTime() - a.createdAt.getTime());
  return { imports: await Promise.all(imports.map((found) => viewOf(app, found))) };
});

export const getImport = defineUseCase(importsApi.get, async (app, actor, { importId }) =>
  viewOf(app, await requireImport(app, actor, importId)),
);

export const createImport = defineUseCase(importsApi.create, async (app, actor, { studyId, resumeKey }) => {
  refuseDemo(await requirePi(app.prisma, actor, studyId));
  await expireImports(app);
  const data = { studyId, actorId: actor.user?.id ?? null, state: 'uploading' as const, resumeKey };
  const unfinished = resumeKey === undefined ? null : await app.prisma.import.findFirst({ where: data });
  return { importId: (unfinished ?? (await app.prisma.import.create({ data }))).id };
});

export const startImport = defineUseCase(importsApi.start, async (app, actor, { importId: id, pair }) => {
  await requireImport(app, actor, id);
  // Only the command line may name a path on the server.
  const request = mapPaths(pair, (name) =>
    actor.isOperator && path.isAbsolute(name) ? name : uploadName(name),
  );
  await enqueueImport(app, id, 'uploading', { request: asJson(request) });
  return {};
});

/** The patients that a cohort import has already stored stay. */
export const cancelImport = defineUseCase(importsApi.cancel, async (app, actor, { importId: id }) => {
  await requireImport(app, actor, id);
  const cancel = async (...states: Import['state'][]): Promise<boolean> => {
    const data = { state: 'cancelled' as const, error: null };
    return (await app.prisma.import.updateMany({ where: { id, state: { in: states } }, data })).count > 0;
  };
  // A running job notices, stops, and clears up itself. A cohort's job goes between running and queued.
  for (let attempt = 0; attempt < 2 && !(await cancel('running')); attempt++) {
    if (await cancel('uploading', 'queued', 'preview', 'failed')) await clearImport(app, id);
  }
  return {};
});
