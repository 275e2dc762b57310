import { requestFor } from '@/lib/contracts/endpoint';
import { importsApi, type PairRequest } from '@/lib/contracts/imports';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { call, fetchOk } from './api';

export interface PickedFile {
  file: File;
  /** Its name, after the folders that it was picked with. */
  path: string;
}

export interface PickedPair {
  files: Record<Timepoint | 'tables', PickedFile[]>;
  dates: Record<Timepoint, string>;
  patient: string;
}

const PARALLEL_UPLOADS = 4;

/** Sends the files and starts the import. Whatever stops it, the server is told to clear what it got. */
export async function uploadPair(
  studyId: string,
  picked: PickedPair,
  options: { signal: AbortSignal; onProgress(fraction: number): void },
): Promise<void> {
  const { importId } = await call(importsApi.create, { studyId });
  const waiting = [...TIMEPOINTS, 'tables' as const].flatMap((part) =>
    picked.files[part].map(({ file, path }) => ({ file, path: `${part}/${path}` })),
  );
  const totalBytes = waiting.reduce((sum, { file }) => sum + file.size, 0);
  let sentBytes = 0;
  const failed = new AbortController();
  const signal = AbortSignal.any([options.signal, failed.signal]);

  async function sendFiles(): Promise<void> {
    for (let next; (next = waiting.shift());) {
      const { url } = requestFor(importsApi.upload, { importId });
      const headers = { 'content-type': 'application/octet-stream' };
      await fetchOk(`${url}?${new URLSearchParams({ path: next.path })}`, {
        method: 'PUT',
        body: next.file,
        headers,
        signal,
      });
      sentBytes += next.file.size;
      options.onProgress(sentBytes / Math.max(1, totalBytes));
    }
  }

  function source(timepoint: Timepoint): PairRequest['baseline'] {
    const tops = new Set(picked.files[timepoint].map(({ path }) => path.split('/')[0]));
    return {
      path: [timepoint, ...(tops.size === 1 ? tops : [])].join('/'),
      date: picked.dates[timepoint] || undefined,
    };
  }

  try {
    await Promise.all(Array.from({ length: PARALLEL_UPLOADS }, sendFiles));
    const tables = picked.files.tables.map(({ path }) => `tables/${path}`);
    const pair = {
      baseline: source('baseline'),
      followup: source('followup'),
      tables,
      patient: picked.patient.trim() || undefined,
    };
    await call(importsApi.start, { importId, pair }, signal);
  } catch (error) {
    failed.abort();
    await call(importsApi.cancel, { importId }).catch(() => {});
    throw error;
  }
}
