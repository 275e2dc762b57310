import { dicomwebApi } from '@/lib/contracts/dicomweb';
import { currentApp } from '../app';
import { actorOf } from '../auth/identify';
import type { UseCase } from '../use-case';
import { jsonBodyOf } from './body';
import { refuseCrossSite } from './cross-site';
import { errorReply } from './error-reply';
import { LOCAL_HEADER } from './local-request';
import { linkToNextPage } from './next-page';

type Handler = (request: Request, context: { params: Promise<object> }) => Promise<Response>;

const recentActorOf: typeof actorOf = (app, request, endpoint) => {
  const credentials = ['cookie', 'authorization', LOCAL_HEADER].map((name) => request.headers.get(name));
  return app.recent.recall(['actor', ...credentials], () => actorOf(app, request, endpoint));
};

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
      const actor = await findActor(app, request, useCase.endpoint);
      const query = request.url.includes('?') ? Object.fromEntries(new URL(request.url).searchParams) : {};
      // The link to a search's next page is followed with the same body, which may name the first.
      const input = { ...(await jsonBodyOf(request)), ...query, ...(await params) };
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
