import { timingSafeEqual } from 'node:crypto';
import { ApiError } from '@/lib/contracts/api-error';
import { dicomwebApi } from '@/lib/contracts/dicomweb';
import { currentApp, type App } from '../app';
import { OPERATOR, type Actor } from '../auth/actor';
import { mayUseDemo } from '../auth/session';
import { sha256 } from '../storage/blob-store';
import type { Exchange, UseCase } from '../use-case';
import { errorReply } from './error-reply';
import { LOCAL_HEADER } from './local-request';

const MAX_JSON_BYTES = 2 * 2 ** 20;

async function actorOf(app: App, exchange: Exchange): Promise<Actor> {
  const { headers } = exchange.request;
  const bearer = /^Bearer (.+)$/.exec(headers.get('authorization') ?? '')?.[1];
  if (bearer && timingSafeEqual(Buffer.from(sha256(bearer)), Buffer.from(sha256(app.operatorToken))))
    return OPERATOR;
  const isLocal = headers.get(LOCAL_HEADER) === 'yes';
  const user = await app.auth.userOf(exchange);
  // A demo session ends where the demo is not offered.
  return {
    user: user?.kind === 'person' || mayUseDemo(app, { isLocal }) ? user : null,
    isOperator: false,
    isLocal,
  };
}

/** Another site must not be able to make a signed-in browser change anything. */
function refuseCrossSite(app: App, { method, headers }: Request): void {
  const origin = headers.get('origin');
  if (method === 'GET' || origin === null || origin === app.config.publicUrl) return;
  if (
    headers.get('sec-fetch-site') === 'same-origin' ||
    (URL.canParse(origin) && new URL(origin).host === headers.get('host'))
  )
    return;
  throw new ApiError('forbidden', 'This request came from another site. Behind a proxy, set DELTAREAD_URL.');
}

async function jsonBody(request: Request): Promise<object> {
  if (!request.body || !request.headers.get('content-type')?.startsWith('application/json')) return {};
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body as unknown as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size <= MAX_JSON_BYTES) chunks.push(chunk);
  }
  if (size > MAX_JSON_BYTES)
    throw new ApiError('tooLarge', `A request may be at most ${MAX_JSON_BYTES / 2 ** 20} MB.`);
  try {
    return size === 0 ? {} : Object(JSON.parse(Buffer.concat(chunks).toString()));
  } catch {
    throw new ApiError('invalid', "The request's body is not valid JSON.");
  }
}

type Handler = (request: Request, context: { params: Promise<object> }) => Promise<Response>;

function recentActorOf(app: App, exchange: Exchange): Promise<Actor> {
  const credentials = ['cookie', 'authorization', LOCAL_HEADER].map((name) =>
    exchange.request.headers.get(name),
  );
  return app.recent.recall(['actor', ...credentials], () => actorOf(app, exchange));
}

/** Turns a use case into a Next route: parse, call, respond. */
export function route(useCase: UseCase): Handler {
  // Frames come in hundreds, and looking up a session costs more than sending one.
  const findActor = useCase.endpoint === dicomwebApi.frames ? recentActorOf : actorOf;
  return async (request, { params }) => {
    const exchange = { request, replyHeaders: new Headers() };
    let reply: Response;
    try {
      const app = currentApp();
      refuseCrossSite(app, request);
      const actor = await findActor(app, exchange);
      const query = Object.fromEntries(new URL(request.url).searchParams);
      const result = await useCase.run(
        app,
        actor,
        { ...query, ...(await jsonBody(request)), ...(await params) },
        exchange,
      );
      if (request.method !== 'GET') app.recent.forget();
      reply = result instanceof Response ? result : Response.json(result);
    } catch (error) {
      reply = errorReply(error, request);
    }
    if (!reply.headers.has('cache-control')) reply.headers.set('cache-control', 'no-store');
    exchange.replyHeaders.forEach((value, name) => reply.headers.append(name, value));
    return reply;
  };
}
