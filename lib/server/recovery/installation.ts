import { Readable } from 'node:stream';
import { ApiError } from '@/lib/contracts/api-error';
import { installationApi } from '@/lib/contracts/installation';
import type { Actor } from '../auth/actor';
import { requireAdministrator } from '../auth/permissions';
import { download } from '../download';
import { logFailure } from '../log';
import { defineUseCase } from '../use-case';
import { dumpDatabase } from './dump';
import { recordBackup, statusOf } from './status';

/** A dump holds every study's key table, which no administrator may see as such. */
function requireOperator(actor: Actor): void {
  requireAdministrator(actor);
  if (!actor.isOperator) throw new ApiError('forbidden', 'Only the command line on the server can do this.');
}

export const installationStatus = defineUseCase(installationApi.status, ({ config, pool, prisma }, actor) => {
  requireAdministrator(actor);
  return statusOf(config, pool, prisma);
});

export const dumpInstallation = defineUseCase(installationApi.dump, async ({ config, pool }, actor) => {
  requireOperator(actor);
  const lines = dumpDatabase(pool, { sharesConnection: !config.databaseUrl, withBlobs: true });
  // The snapshot is taken before the reply begins, so that a failure to take it has a status.
  const head = await lines.next();
  const body = Readable.from(lines, { objectMode: false });
  body.unshift(head.value);
  body.on('error', (error) => logFailure('A dump of the database broke off.', error));
  return download(body, 'database.jsonl', 'application/x-ndjson');
});

export const noteBackup = defineUseCase(installationApi.noteBackup, async ({ pool }, actor, taken) => {
  requireOperator(actor);
  await recordBackup(pool, taken);
  return {};
});
