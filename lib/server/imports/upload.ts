import { createWriteStream } from 'node:fs';
import { mkdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ApiError } from '@/lib/contracts/api-error';
import { cohortApi } from '@/lib/contracts/cohort';
import { importsApi } from '@/lib/contracts/imports';
import { COHORT_LIMITS } from '@/lib/domain/cohort/cohort';
import { defineUseCase } from '../use-case';
import { requireImport, tooLate } from './require-import';
import { uploadPath } from './staging';

const sizeOf = (file: string): Promise<number> =>
  stat(file).then(
    ({ size }) => size,
    () => 0,
  );

export const receivedBytes = defineUseCase(cohortApi.received, async (app, actor, { importId, paths }) => {
  if ((await requireImport(app, actor, importId)).state !== 'uploading') throw tooLate();
  return { bytes: await Promise.all(paths.map((name) => sizeOf(uploadPath(app, importId, name)))) };
});

/** What arrived before a connection broke stays, and the next request goes on from there. */
export const uploadFile = defineUseCase(
  importsApi.upload,
  async (app, actor, { importId, path: name, offset = 0 }, { request }) => {
    if ((await requireImport(app, actor, importId)).state !== 'uploading') throw tooLate();
    if (request.bodyUsed) throw new ApiError('invalid', 'Send the file as application/octet-stream.');
    const file = uploadPath(app, importId, name);
    const received = await sizeOf(file);
    if (offset > received)
      throw new ApiError('conflict', `${name}: the server has ${received} bytes of it. Go on from there.`);
    const checkSize = (bytes: number): void => {
      if (offset + bytes > COHORT_LIMITS.uploadFileBytes)
        throw new ApiError(
          'tooLarge',
          `${name}: an uploaded file may be at most ${COHORT_LIMITS.uploadFileBytes / 1e9} GB.`,
        );
    };
    checkSize(Number(request.headers.get('content-length')));
    async function* limited(): AsyncIterable<Uint8Array> {
      let size = 0;
      for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
        checkSize((size += chunk.length));
        yield chunk;
      }
    }
    try {
      await mkdir(path.dirname(file), { recursive: true });
      await pipeline(limited, createWriteStream(file, offset > 0 ? { flags: 'r+', start: offset } : {}));
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (code === 'ENOSPC') throw new ApiError('tooLarge', "The server's disk is full.");
      if (request.signal.aborted || code === 'ECONNRESET')
        throw new ApiError('invalid', `${name}: the upload broke off.`);
      if (['EEXIST', 'ENOTDIR', 'EISDIR', 'ENAMETOOLONG'].includes(code))
        throw new ApiError('invalid', `"${name}" is too long, or is the name of both a file and a folder.`);
      throw error;
    }
    return {};
  },
);
