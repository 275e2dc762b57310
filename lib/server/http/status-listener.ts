import type { RequestListener } from 'node:http';
import { ApiError } from '@/lib/contracts/api-error';
import { shareApp, type App } from '../app';
import { checkHealth } from '../auth/session';
import { checkAlive, getMetrics } from '../monitoring/status';
import { observe } from './observe';
import { route } from './route';
import { refuse, targetOf } from './target';

const SERVED = [checkHealth, checkAlive, getMetrics];

/** Health and metrics at the app's own paths, for a process that has no pages. */
export function statusListener(app: App): RequestListener {
  shareApp(app);
  return async (request, response) => {
    const target = targetOf(request);
    observe(target, request, response);
    const useCase = SERVED.find(({ endpoint }) => endpoint === target.endpoint);
    if (!useCase)
      return refuse(new ApiError('notFound', 'A worker serves only health and metrics.'), response);
    const headers = { authorization: request.headers.authorization ?? '' };
    const reply = await route(useCase)(new Request('http://localhost', { headers }), {
      params: Promise.resolve({}),
    });
    response
      .setHeaders(reply.headers)
      .writeHead(reply.status)
      .end(await reply.text());
  };
}
