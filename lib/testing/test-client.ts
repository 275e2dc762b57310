import { readdirSync } from 'node:fs';
import path from 'node:path';
import type { z } from 'zod';
import { errorFrom } from '@/lib/contracts/api-error';
import { API_ROOT, file, requestFor, type Endpoint } from '@/lib/contracts/endpoint';
import { shareApp, type App } from '@/lib/server/app';
import { LOCAL_HEADER } from '@/lib/server/http/local-request';

const ROUTES_FOLDER = path.resolve('app', `.${API_ROOT}`);

/** Each route file's path under the API's root, with `{name}` for its parameters. */
export const ROUTE_PATHS = readdirSync(ROUTES_FOLDER, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('route.ts'))
  .map((name) => `/${path.dirname(name).replaceAll(path.sep, '/')}`.replace(/\[(\w+)\]/g, '{$1}'));

export const routeModule = (routePath: string) =>
  import(/* @vite-ignore */ path.join(ROUTES_FOLDER, routePath.replace(/\{(\w+)\}/g, '[$1]'), 'route.ts'));

/** One person's browser. It calls the real route handlers, and keeps their cookies. */
export class TestClient {
  readonly cookies = new Map<string, string>();
  headers: Record<string, string> = { host: 'localhost', [LOCAL_HEADER]: 'yes' };

  constructor(private readonly currentApp: () => App) {}

  async send(
    endpoint: Endpoint,
    input: object,
    extra: RequestInit & { query?: Record<string, string> } = {},
  ): Promise<Response> {
    const { url, init } = requestFor(endpoint, input);
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const address = `http://localhost${url}${extra.query ? `?${new URLSearchParams(extra.query)}` : ''}`;
    const request = new Request(address, {
      ...init,
      ...extra,
      headers: { ...init.headers, ...this.headers, cookie, ...extra.headers },
    });
    const params = Object.entries(input).filter(([name]) => endpoint.path.includes(`{${name}}`));
    const handle = (await routeModule(endpoint.path))[endpoint.method];
    shareApp(this.currentApp());
    const reply: Response = await handle(request, {
      params: Promise.resolve(Object.fromEntries(params.map(([name, value]) => [name, String(value)]))),
    });
    for (const set of reply.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(set)!;
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return reply;
  }

  /** Throws the reply's ApiError. */
  async call<Input extends z.ZodType, Output extends z.ZodType>(
    endpoint: Endpoint<Input, Output>,
    input: z.input<Input>,
  ): Promise<z.output<Output>> {
    const reply = await this.send(endpoint, input as object);
    if (!reply.ok) throw await errorFrom(reply);
    return (endpoint.output as z.ZodType) === file ? (reply as z.output<Output>) : reply.json();
  }
}
