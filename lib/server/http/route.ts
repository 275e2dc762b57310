import { timingSafeEqual } from 'node:crypto';
import { dicomwebApi } from '@/lib/contracts/dicomweb';
import { currentApp, type App } from '../app';
import { OPERATOR, type Actor } from '../auth/actor';
import { mayUseDemo } from '../auth/session';
import { sha256 } from '../storage/blob-store';
import type { Exchange, UseCase } from '../use-case';
import { jsonBodyOf } from './body';
import { refuseCrossSite } from './cross-site';
import { errorReply } from './error-reply';
import { LOCAL_HEADER } from './local-request';
import { linkToNextPage } from './next-page';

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
      refuseCrossSite(app.config, useCase.endpoint, request);
      const actor = await findActor(app, exchange);
      const query = request.url.includes('?') ? Object.fromEntries(new URL(request.url).searchParams) : {};
      const input = { ...query, ...(await jsonBodyOf(request)), ...(await params) };
      const result = await useCase.run(app, actor, input, exchange);
      app.recent.noteCall(useCase.endpoint);
      reply = result instanceof Response ? result : Response.json(result);
      const link = linkToNextPage(useCase.endpoint, request, input, result);
      if (link) reply.headers.set('link', link);
    } catch (error) {
      reply = errorReply(error, request);
    }
    if (!reply.headers.has('cache-control')) reply.headers.set('cache-control', 'no-store');
    exchange.replyHeaders.forEach((value, name) => reply.headers.append(name, value));
    return reply;
  };
}
