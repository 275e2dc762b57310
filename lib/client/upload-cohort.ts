import { cohortApi } from '@/lib/contracts/cohort';
import { importsApi } from '@/lib/contracts/imports';
import { COHORT_LIMITS } from '@/lib/domain/cohort/cohort';
import { call } from './api';
import { uploadFiles, type PickedFile, type UploadOptions } from './upload-files';

export interface PickedCohort {
  files: PickedFile[];
  folder?: string;
  pacsExams?: string[];
}

/** The same for the same files, in any order. FNV-1a, since plain HTTP has no Web Crypto. */
function resumeKeyOf(files: PickedFile[]): string {
  let sum = 0n;
  for (const { file, path } of files) {
    let hash = 0xcbf29ce484222325n;
    for (const byte of new TextEncoder().encode(`${path} ${file.size} ${file.lastModified}`))
      hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
    sum += hash;
  }
  return `${files.length}-${sum.toString(36)}`;
}

function checkFiles(files: PickedFile[]): void {
  const { files: most, uploadFileBytes } = COHORT_LIMITS;
  if (files.length > most)
    throw new Error(
      `An import may hold at most ${most.toLocaleString('en')} files. Import the cohort in parts.`,
    );
  const paths = new Set<string>();
  for (const { file, path } of files) {
    if (file.size > uploadFileBytes)
      throw new Error(`${path}: an uploaded file may be at most ${uploadFileBytes / 1e9} GB.`);
    if (paths.has(path))
      throw new Error(`Two files are both named ${path}. Choose the folder that holds them both.`);
    paths.add(path);
  }
}

/** Sends the files and starts the analysis. If it is stopped, the same files go on from where they were. */
export async function uploadCohort(
  studyId: string,
  { files, ...source }: PickedCohort,
  options: UploadOptions,
): Promise<string> {
  checkFiles(files);
  const isUpload = !source.folder && !source.pacsExams;
  const { importId } = await call(importsApi.create, {
    studyId,
    resumeKey: isUpload ? resumeKeyOf(files) : undefined,
  });
  try {
    await uploadFiles(importId, files, options);
    await call(cohortApi.analyse, { importId, ...source }, options.signal);
  } catch (error) {
    if (!isUpload) await call(importsApi.cancel, { importId }).catch(() => {});
    throw error;
  }
  return importId;
}
