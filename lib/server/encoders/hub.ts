import { createHash } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '@/lib/domain/input-error';

export const REPOSITORY = /^[a-z0-9][\w.-]*\/[a-z0-9][\w.-]*$/i;
/** Where exporters put the graph, in order of preference. */
export const WEIGHTS_FILES = ['onnx/model.onnx', 'model.onnx'];
export const TOKENIZER_FILES = ['tokenizer.json', 'tokenizer_config.json', 'config.json'];
/** A closed network often drops packets and never refuses. */
const SILENCE_MS = 60_000;

export const hubAddress = (): string =>
  (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
export const folderNameOf = (repository: string): string => repository.replace('/', '--');

/** Makes a folder that is whole or absent, even where another process makes it at the same time. */
export async function fillWhole(folder: string, fill: (partial: string) => Promise<void>): Promise<string> {
  await mkdir(path.dirname(folder), { recursive: true });
  const partial = await mkdtemp(path.join(path.dirname(folder), '.partial-'));
  try {
    await fill(partial);
    await rename(partial, folder).catch((error: unknown) => {
      if (!existsSync(folder)) throw error;
    });
    return folder;
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}

/** False where the hub has no such file, or does not give it out. */
async function fetchFile(url: string, to: string, onProgress: (fraction: number) => void): Promise<boolean> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(new Error('it stopped answering')), SILENCE_MS);
  try {
    const reply = await fetch(url, { signal: silence.signal });
    if ([401, 403, 404].includes(reply.status)) return false;
    if (!reply.ok || !reply.body) throw new Error(`it answered ${reply.status}`);
    const total = Number(reply.headers.get('content-length'));
    const hash = createHash('sha256');
    let received = 0;
    await pipeline(
      reply.body as AsyncIterable<Uint8Array>,
      async function* (chunks) {
        for await (const chunk of chunks) {
          timer.refresh();
          hash.update(chunk);
          received += chunk.length;
          if (total > 0) onProgress(Math.min(1, received / total));
          yield chunk;
        }
      },
      createWriteStream(to),
    );
    const promised = /^"?([0-9a-f]{64})"?$/.exec(reply.headers.get('x-linked-etag') ?? '')?.[1];
    if (promised && promised !== hash.digest('hex')) throw new Error('a file arrived damaged');
    return true;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The folder that holds a repository's encoder, fetched unless it is there already.
 * The hub is told the repository's name and nothing else.
 */
export async function fetchEncoder(
  repository: string,
  cache: string,
  onProgress: (fraction: number) => void = () => {},
): Promise<string> {
  if (!REPOSITORY.test(repository))
    throw new InputError(`"${repository}" is neither a folder nor a repository's name, such as owner/model.`);
  const folder = path.join(cache, folderNameOf(repository));
  if (existsSync(folder)) return folder;
  const hub = hubAddress();
  if (/^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? ''))
    throw new InputError(`${repository} is not on this machine, and HF_HUB_OFFLINE forbids fetching it.`);
  return fillWhole(folder, async (partial) => {
    const get = (file: string, report: typeof onProgress = () => {}): Promise<boolean> =>
      fetchFile(
        `${hub}/${repository}/resolve/main/${file}`,
        path.join(partial, path.basename(file)),
        report,
      ).catch((error: Error) => {
        const cause = error.cause instanceof Error ? error.cause.message : error.message;
        throw new InputError(`${repository} could not be fetched from ${hub}: ${cause}.`);
      });
    if (!(await get(TOKENIZER_FILES[0])))
      throw new InputError(`${hub} has no public repository ${repository} with a ${TOKENIZER_FILES[0]}.`);
    for (const file of TOKENIZER_FILES.slice(1)) await get(file);
    if (!(await get(WEIGHTS_FILES[0], onProgress)) && !(await get(WEIGHTS_FILES[1], onProgress)))
      throw new InputError(`${repository} has no ONNX graph (${WEIGHTS_FILES.join(' or ')}).`);
  });
}
