import { ApiError } from '@/lib/contracts/api-error';
import { cohortApi } from '@/lib/contracts/cohort';
import { importsApi } from '@/lib/contracts/imports';
import { COHORT_LIMITS } from '@/lib/domain/cohort/cohort';
import { defineUseCase } from '../use-case';
import { requireImport, tooLate } from './require-import';
import { isNameFault, nameFault, uploadName } from './upload-name';
import { uploadsOf } from './uploads';

export const receivedBytes = defineUseCase(cohortApi.received, async (app, actor, { importId, paths }) => {
  if ((await requireImport(app, actor, importId)).state !== 'uploading') throw tooLate();
  return { bytes: await uploadsOf(app.files, importId).received(paths.map(uploadName)) };
});

/** What arrived before a connection broke stays, and the next request goes on from there. */
export const uploadFile = defineUseCase(
  importsApi.upload,
  async (app, actor, { importId, path: name, offset = 0 }, { request }) => {
    if ((await requireImport(app, actor, importId)).state !== 'uploading') throw tooLate();
    if (request.bodyUsed) throw new ApiError('invalid', 'Send the file as application/octet-stream.');
    const uploads = uploadsOf(app.files, importId);
    const file = uploadName(name);
    const [received] = offset > 0 ? await uploads.received([file]) : [0];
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
      await uploads.write(file, offset, limited());
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (request.signal.aborted || code === 'ECONNRESET')
        throw new ApiError('invalid', `${name}: the upload broke off.`);
      if (isNameFault(error)) throw new ApiError('invalid', nameFault(name));
      throw error;
    }
    return {};
  },
);
