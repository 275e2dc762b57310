import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { accountsApi } from '@/lib/contracts/accounts';
import { dicomwebApi } from '@/lib/contracts/dicomweb';
import { REQUEST_ID_HEADER, type Endpoint } from '@/lib/contracts/endpoint';
import { serverApi } from '@/lib/contracts/server';
import { log } from '../log';
import { countRequest } from '../monitoring/metrics';
import { DRAIN_MS } from './body';
import type { Target } from './target';

/** As nginx has it: the client left before the whole reply had gone. */
const CLIENT_LEFT = 499;
/** These come all the time, so they are logged only when they fail, or at `debug`. */
const ROUTINE = new Set<Endpoint | undefined>([
  dicomwebApi.frames,
  accountsApi.health,
  serverApi.alive,
  serverApi.metrics,
]);

/** Gives the request its id, and at its end logs and counts it. Nothing that the client wrote gets into either. */
export function observe(
  { kind, route, endpoint }: Target,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  const startMs = performance.now();
  const requestId = randomUUID();
  // Node's parser knows a fixed list of methods.
  const { method = '', socket } = request;
  request.headers[REQUEST_ID_HEADER] = requestId;
  response.setHeader(REQUEST_ID_HEADER, requestId);
  response.on('close', () => {
    const elapsedMs = performance.now() - startMs;
    const status = response.writableFinished ? response.statusCode : CLIENT_LEFT;
    countRequest({ method, route, endpoint, status, elapsedMs });
    const isRoutine = (kind === 'file' || ROUTINE.has(endpoint)) && (status < 400 || status === CLIENT_LEFT);
    log[status >= 500 ? 'error' : isRoutine ? 'debug' : 'info'](
      { requestId, method, route, status, durationMs: Math.round(elapsedMs * 10) / 10 },
      'A request ended.',
    );
    // Node would go on reading a body that nobody wants, however long it is.
    if (!request.complete) setTimeout(() => request.complete || socket.destroy(), DRAIN_MS).unref();
  });
}
