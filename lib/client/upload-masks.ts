import { importsApi } from '@/lib/contracts/imports';
import { masksApi } from '@/lib/contracts/masks';
import type { MaskKind } from '@/lib/domain/masks/mask-set';
import { call } from './api';
import { uploadFiles, type PickedFile, type UploadOptions } from './upload-files';

/** An AbdomenAtlas folder holds its scan too, which would be most of the upload. */
function withoutScans(files: PickedFile[]): PickedFile[] {
  const atlasCases = new Set(files.map(({ path }) => /^(.*\/)?segmentations\//.exec(path)?.[0]));
  return files.filter(
    ({ path }) => !atlasCases.has(path.replace(/(?<![^/])ct\.nii(\.gz)?$/, 'segmentations/')),
  );
}

/** Sends the files and has them read. Whatever stops it, the server is told to clear what it got. */
export async function uploadMasks(
  request: { studyId: string; kind: MaskKind; scanId?: string },
  files: PickedFile[],
  options: UploadOptions,
): Promise<unknown> {
  const { importId } = await call(importsApi.create, { studyId: request.studyId });
  try {
    await uploadFiles(importId, withoutScans(files), options);
    return await call(masksApi.startImport, { ...request, source: { importId } }, options.signal);
  } catch (error) {
    await call(importsApi.cancel, { importId }).catch(() => {});
    throw error;
  }
}
