import { randomUUID } from 'node:crypto';
import { ApiError } from '@/lib/contracts/api-error';
import { dicomwebApi } from '@/lib/contracts/dicomweb';
import { requireUser } from '../auth/permissions';
import { openedCase } from '../images/opened-case';
import { requireOpening } from '../images/opening';
import { defineUseCase } from '../use-case';
import { openingIn } from './uids';

export const getFrames = defineUseCase(dicomwebApi.frames, async (app, actor, input) => {
  if (!actor.isOperator) requireUser(actor);
  const missing = new ApiError('notFound', 'There is no such frame.');
  const id = openingIn(input.studyUid);
  if (!id) throw missing;
  const { scans } = await openedCase(app.prisma, await requireOpening(app.prisma, actor, id));
  const scan = scans.find(({ seriesUid }) => seriesUid === input.seriesUid);
  const k = Number(input.instanceUid.slice(input.seriesUid.length + 1)) - 1;
  if (!scan || !Number.isInteger(k) || k < 0 || input.frames !== '1') throw missing;
  const frame = await app.store.frame(await app.store.manifest(scan.manifestHash), k);
  if (!frame) throw missing;
  const boundary = randomUUID();
  const type = 'application/octet-stream';
  const body = Buffer.concat([
    Buffer.from(`--${boundary}\r\nContent-Type: ${type}; transfer-syntax=${frame.transferSyntax}\r\n\r\n`),
    frame.bytes,
    Buffer.from(`\r\n--${boundary}--\r\n`),
  ]);
  return new Response(body, {
    headers: {
      'content-type': `multipart/related; type="${type}"; boundary=${boundary}`,
      'content-length': String(body.length),
      'cache-control': 'private, max-age=604800, immutable',
    },
  });
});
