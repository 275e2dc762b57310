import { mkdir, open, readdir, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '@/lib/domain/input-error';
import type { PacsConfig } from './config';
import { listInstances, type Instance } from './list-instances';
import { isUid } from './query';
import { askPacs, PacsError } from './request';
import { singlePart } from './single-part';

export interface PullOptions {
  signal?: AbortSignal;
  /** In instances, counting those that an earlier pull left. */
  onProgress?: (done: number, total: number) => void;
}

/** As stored: the default would have the PACS decompress, which can hide that an image is lossy. */
const ACCEPT = 'multipart/related; type="application/dicom"; transfer-syntax=*';
const PARALLEL_REQUESTS = 4;
const RETRY_DELAYS_MS = [200, 1000];
const HEAD_BYTES = 2048;

const fileName = ({ seriesUid, uid }: Instance): string => `${seriesUid}_${uid}.dcm`.slice(-200);

/** A DICOM file names its own instance just after the preamble. */
async function checkIdentity(file: string, uid: string): Promise<void> {
  const handle = await open(file);
  const { buffer } = await handle
    .read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0)
    .finally(() => handle.close());
  const head = buffer.toString('latin1');
  if (head.slice(128, 132) !== 'DICM')
    throw new PacsError('The PACS sent something that is not a DICOM file.');
  // The high byte of the element's length, a zero, comes before its value.
  if (!new RegExp(`\0${uid.replaceAll('.', '\\.')}(?![\\d.])`).test(head)) {
    throw new PacsError('The PACS sent another image than the one asked for.');
  }
}

/** The file gets its name only when it is whole and on disk, so one that has a name is never fetched again. */
async function pullInstance(
  config: PacsConfig,
  studyUid: string,
  instance: Instance,
  file: string,
  signal?: AbortSignal,
): Promise<void> {
  const resource = `/studies/${studyUid}/series/${instance.seriesUid}/instances/${instance.uid}`;
  const partial = `${file}.part`;
  try {
    await askPacs(config, { path: resource, accept: ACCEPT, signal }, (body, headers) =>
      writeFile(partial, singlePart(body, headers.get('content-type') ?? ''), { flush: true, mode: 0o600 }),
    );
    await checkIdentity(partial, instance.uid);
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}

async function withRetries<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof PacsError && error.transient)) throw error;
      await sleep(delayMs);
    }
  }
  return attempt();
}

/** Every instance of an exam into `folder`, or an error. Called again, it fetches only what is missing. */
export async function pullStudy(
  config: PacsConfig,
  studyUid: string,
  folder: string,
  { signal, onProgress }: PullOptions = {},
): Promise<{ instances: number }> {
  if (!isUid(studyUid)) throw new InputError('This is not a Study Instance UID.');
  const instances = await withRetries(() => listInstances(config, studyUid, signal));
  await mkdir(folder, { recursive: true });
  const present = new Set(await readdir(folder));
  const waiting = instances.filter((instance) => !present.has(fileName(instance)));
  let done = instances.length - waiting.length;
  onProgress?.(done, instances.length);

  const failures: unknown[] = [];
  const queue = waiting.values();
  async function work(): Promise<void> {
    for (const instance of queue) {
      if (failures.length > 0) return;
      const file = path.join(folder, fileName(instance));
      await withRetries(() => pullInstance(config, studyUid, instance, file, signal));
      done++;
      onProgress?.(done, instances.length);
    }
  }
  // All are awaited, so that nothing writes to the folder after this returns.
  await Promise.all(
    Array.from({ length: PARALLEL_REQUESTS }, () => work().catch((error: unknown) => failures.push(error))),
  );
  signal?.throwIfAborted();
  if (failures.length === 0) return { instances: instances.length };
  const [failure] = failures;
  if (!(failure instanceof PacsError)) throw failure;
  throw new PacsError(
    `${failure.message} The exam is incomplete: ${done} of ${instances.length} images arrived.`,
    failure.transient,
  );
}
