import { isRefusal } from '@/lib/contracts/api-error';
import { cohortApi } from '@/lib/contracts/cohort';
import { requestFor } from '@/lib/contracts/endpoint';
import { importsApi } from '@/lib/contracts/imports';
import { call, fetchOk } from './api';

export interface PickedFile {
  file: File;
  /** Its name, after the folders that it was picked with. */
  path: string;
}

export interface UploadOptions {
  signal: AbortSignal;
  onProgress(fraction: number): void;
}

const PARALLEL_UPLOADS = 4;
/** Small enough for a proxy's body limit and for a bar that moves, and large enough to fill the line. */
const PART_BYTES = 16 * 2 ** 20;
const PATHS_A_REQUEST = 400;
const RETRY_DELAYS_MS = [500, 2000, 5000, 10_000];

/** A refusal is final. A dropped connection or a restarting server may pass. */
async function withRetries(signal: AbortSignal, attempt: () => Promise<unknown>): Promise<unknown> {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (signal.aborted || isRefusal(error)) throw error;
      await new Promise((resolve) => setTimeout(resolve, delayMs));
    }
  }
  return attempt();
}

/** Sends what the server lacks of the files, in parts. */
export async function uploadFiles(
  importId: string,
  files: PickedFile[],
  options: UploadOptions,
): Promise<void> {
  const failed = new AbortController();
  const signal = AbortSignal.any([options.signal, failed.signal]);
  const received: number[] = [];
  for (let at = 0; at < files.length; at += PATHS_A_REQUEST) {
    const paths = files.slice(at, at + PATHS_A_REQUEST).map(({ path }) => path);
    received.push(...(await call(cohortApi.received, { importId, paths }, signal)).bytes);
  }
  const totalBytes = files.reduce((sum, { file }) => sum + file.size, 0);
  let sentBytes = received.reduce((sum, bytes) => sum + bytes, 0);
  const { url } = requestFor(importsApi.upload, { importId });
  const headers = { 'content-type': 'application/octet-stream' };
  const queue = files.entries();

  async function sendFiles(): Promise<void> {
    for (const [n, { file, path }] of queue) {
      // An empty file is sent too, so that the preview can name it.
      for (let offset = received[n]; offset < Math.max(1, file.size); offset += PART_BYTES) {
        const body = file.slice(offset, offset + PART_BYTES);
        const query = new URLSearchParams({ path, offset: String(offset) });
        await withRetries(signal, () => fetchOk(`${url}?${query}`, { method: 'PUT', body, headers, signal }));
        sentBytes += body.size;
        options.onProgress(sentBytes / Math.max(1, totalBytes));
      }
    }
  }

  options.onProgress(sentBytes / Math.max(1, totalBytes));
  try {
    await Promise.all(Array.from({ length: PARALLEL_UPLOADS }, sendFiles));
  } finally {
    failed.abort();
  }
}
