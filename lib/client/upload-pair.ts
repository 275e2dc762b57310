import { importsApi, type PairRequest } from '@/lib/contracts/imports';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { call } from './api';
import { uploadFiles, type PickedFile, type UploadOptions } from './upload-files';

export interface PickedPair {
  files: Record<Timepoint | 'tables', PickedFile[]>;
  dates: Record<Timepoint, string>;
  patient: string;
}

/** Sends the files and starts the import. Whatever stops it, the server is told to clear what it got. */
export async function uploadPair(studyId: string, picked: PickedPair, options: UploadOptions): Promise<void> {
  const { importId } = await call(importsApi.create, { studyId });
  const files = [...TIMEPOINTS, 'tables' as const].flatMap((part) =>
    picked.files[part].map(({ file, path }) => ({ file, path: `${part}/${path}` })),
  );

  function source(timepoint: Timepoint): PairRequest['baseline'] {
    const tops = new Set(picked.files[timepoint].map(({ path }) => path.split('/')[0]));
    return {
      path: [timepoint, ...(tops.size === 1 ? tops : [])].join('/'),
      date: picked.dates[timepoint] || undefined,
    };
  }

  try {
    await uploadFiles(importId, files, options);
    const tables = picked.files.tables.map(({ path }) => `tables/${path}`);
    const pair = {
      baseline: source('baseline'),
      followup: source('followup'),
      tables,
      patient: picked.patient.trim() || undefined,
    };
    await call(importsApi.start, { importId, pair }, options.signal);
  } catch (error) {
    await call(importsApi.cancel, { importId }).catch(() => {});
    throw error;
  }
}
