import { InputError } from '@/lib/domain/input-error';
import type { PacsConfig } from './config';

/** Its message never quotes the PACS's reply, which may echo the request's headers. */
export class PacsError extends InputError {
  constructor(
    message: string,
    /** Whether asking again may help. */
    readonly transient = false,
  ) {
    super(message);
  }
}

export interface PacsRequest {
  /** From the DICOMweb root, with any query. */
  path: string;
  accept: string;
  signal?: AbortSignal;
}

const DEFAULT_TIMEOUT_MS = 120_000;
const MAX_REDIRECTS = 3;

function refusal(status: number): PacsError {
  if (status === 401 || status === 403) {
    return new PacsError(
      `The PACS refused access (HTTP ${status}). Ask the administrator to check DELTAREAD_DICOMWEB_AUTHORIZATION.`,
    );
  }
  if (status === 404 || status === 410) {
    return new PacsError(
      `The PACS does not have what was asked for (HTTP ${status}): it was removed, or DELTAREAD_DICOMWEB_URL is not the DICOMweb root.`,
    );
  }
  return new PacsError(`The PACS answered with an error (HTTP ${status}).`, status >= 500 || status === 429);
}

async function open(config: PacsConfig, request: PacsRequest, signal: AbortSignal): Promise<Response> {
  const { authorization } = config;
  const headers = { accept: request.accept, ...(authorization ? { authorization } : {}) };
  let url = new URL(config.url + request.path);
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const response = await fetch(url, { headers, signal, redirect: 'manual' });
    if (response.status === 200 || response.status === 204) return response;
    await response.body?.cancel();
    const location = response.headers.get('location');
    if (!location || response.status < 300 || response.status > 399) throw refusal(response.status);
    const next = new URL(location, url);
    if (next.origin !== url.origin) {
      throw new PacsError(
        'The PACS redirected to another address, which was not followed. Set DELTAREAD_DICOMWEB_URL to the final one.',
      );
    }
    url = next;
  }
  throw new PacsError('The PACS redirects in a circle. Check DELTAREAD_DICOMWEB_URL.');
}

function systemCode(error: unknown): string {
  const cause = error instanceof Error ? error.cause : null;
  const code = cause instanceof Error && 'code' in cause ? String(cause.code) : '';
  return /^[A-Z_]+$/.test(code) ? ` (${code})` : '';
}

/** One GET, whose body `read` takes as it arrives. The time-out is on silence, so a large reply may be slow. */
export async function askPacs<Result>(
  config: PacsConfig,
  request: PacsRequest,
  read: (body: AsyncIterable<Uint8Array>, headers: Headers) => Promise<Result>,
): Promise<Result> {
  const timeoutMs = config.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const stop = new AbortController();
  const cancel = (): void => stop.abort();

  async function waitFor<Value>(step: Promise<Value>, failure: string): Promise<Value> {
    const timer = setTimeout(cancel, timeoutMs);
    try {
      return await step;
    } catch (error) {
      request.signal?.throwIfAborted();
      if (error instanceof PacsError) throw error;
      throw stop.signal.aborted
        ? new PacsError(`The PACS was silent for ${timeoutMs / 1000} seconds.`, true)
        : new PacsError(`${failure}${systemCode(error)}.`, true);
    } finally {
      clearTimeout(timer);
    }
  }

  async function* chunks(response: Response): AsyncGenerator<Uint8Array> {
    const reader = response.body?.getReader();
    while (reader) {
      const { done, value } = await waitFor(reader.read(), "The PACS's reply broke off");
      if (done) return;
      yield value;
    }
  }

  request.signal?.throwIfAborted();
  request.signal?.addEventListener('abort', cancel);
  try {
    const response = await waitFor(open(config, request, stop.signal), 'The PACS could not be reached');
    return await read(chunks(response), response.headers);
  } finally {
    request.signal?.removeEventListener('abort', cancel);
    cancel();
  }
}
