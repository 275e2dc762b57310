import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { API_ROOT } from '@/lib/contracts/endpoint';
import { getFrames } from '../dicomweb/retrieve';
import { logFailure } from '../log';
import { saveResponse } from '../reading/responses';
import { reportVisit } from '../reading/visits';
import { route } from './route';

/** A longer body, or one of unknown length, goes through Next, where it is counted as it streams. */
const MOST_BODY_BYTES = 64 * 1024;

const ROUTES = [getFrames, saveResponse, reportVisit].map((useCase) => ({
  method: useCase.endpoint.method,
  pattern: new RegExp(`^${API_ROOT}${useCase.endpoint.path.replace(/\{(\w+)\}/g, '(?<$1>\\w[\\w.-]*)')}$`),
  handle: route(useCase),
}));

/** Null if the sender left before the end. */
async function bodyOf(request: IncomingMessage): Promise<Buffer<ArrayBuffer> | null> {
  const chunks: Buffer[] = [];
  request.on('data', (chunk: Buffer) => chunks.push(chunk));
  return once(request, 'end').then(
    () => Buffer.concat(chunks),
    () => null,
  );
}

async function answer(
  { method, handle }: (typeof ROUTES)[number],
  params: object,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const body = method === 'GET' ? undefined : await bodyOf(request);
  if (body === null) return;
  const headers = Object.entries(request.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  const reply = await handle(new Request(`http://localhost${request.url}`, { method, headers, body }), {
    params: Promise.resolve(params),
  });
  response.setHeaders(reply.headers).writeHead(reply.status);
  // The whole reply is at hand, so it can leave in one write.
  response.cork();
  const reader = reply.body?.getReader();
  for (let read; (read = await reader?.read()) && !read.done;) response.write(read.value);
  response.end();
}

/**
 * Stands before Next, and returns true for a request that it has taken. It calls the routes that readers call all
 * the time, since Next's handling of a request costs more than sending a frame or saving an edit does.
 */
export function takeBusyRoute(request: IncomingMessage, response: ServerResponse): boolean {
  const { method, url = '', headers } = request;
  if (method !== 'GET' && !(Number(headers['content-length']) <= MOST_BODY_BYTES)) return false;
  for (const busy of ROUTES) {
    const params = busy.method === method && busy.pattern.exec(url)?.groups;
    if (!params) continue;
    answer(busy, params, request, response).catch((error: unknown) => {
      logFailure('Sending a reply failed.', error);
      response.destroy();
    });
    return true;
  }
  return false;
}
