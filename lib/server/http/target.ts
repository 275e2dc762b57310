import type { IncomingMessage, ServerResponse } from 'node:http';
import { ENDPOINTS } from '@/lib/contracts/api';
import { ApiError, ERROR_STATUS } from '@/lib/contracts/api-error';
import { API_ROOT, type Endpoint } from '@/lib/contracts/endpoint';

/** What a request asks for, in words that hold nothing of the request itself. */
export interface Target {
  kind: 'api' | 'page' | 'file';
  /** An endpoint's template, such as `/api/v1/studies/{studyId}`, or else the kind. */
  route: string;
  endpoint?: Endpoint;
  /** Set where no route can take the request. Next's own answers to those are not in the API's shape. */
  refusal?: ApiError;
  allow?: string;
}

export const NO_SUCH_ENDPOINT = `There is no such endpoint. ${API_ROOT}/openapi.json lists them.`;
const FILE_PATH = /^\/(_next\/|ort\/)|\.\w+$/;

/** As `{` sorts after letters, a fixed word wins over a parameter. */
const ROUTES = [...new Set(ENDPOINTS.map(({ path }) => path))].sort().map((path) => ({
  route: API_ROOT + path,
  pattern: new RegExp(`^${API_ROOT}${path.replaceAll('.', '\\.').replace(/\{\w+\}/g, '[^/]+')}$`),
  endpoints: ENDPOINTS.filter((endpoint) => endpoint.path === path),
}));

function isWellEscaped(path: string): boolean {
  try {
    decodeURIComponent(path);
    return true;
  } catch {
    return false;
  }
}

export function targetOf({ method, url = '' }: Pick<IncomingMessage, 'method' | 'url'>): Target {
  const [path] = url.split('?', 1);
  if (!path.startsWith('/api/')) {
    const kind = FILE_PATH.test(path) ? 'file' : 'page';
    return { kind, route: kind };
  }
  if (!isWellEscaped(path))
    return { kind: 'api', route: 'api', refusal: new ApiError('invalid', 'The path has a broken % escape.') };
  const found = ROUTES.find(({ pattern }) => pattern.test(path));
  if (!found) return { kind: 'api', route: 'api' };
  const { route, endpoints } = found;
  const endpoint = endpoints.find((each) => each.method === (method === 'HEAD' ? 'GET' : method));
  if (endpoint || method === 'OPTIONS') return { kind: 'api', route, endpoint };
  const allow = endpoints.map((each) => each.method).join(', ');
  return {
    kind: 'api',
    route,
    allow,
    refusal: new ApiError('methodNotAllowed', `This path takes ${allow}.`),
  };
}

export function refuse({ code, message }: ApiError, response: ServerResponse, allow?: string): void {
  response
    .writeHead(ERROR_STATUS[code], { 'content-type': 'application/json', ...(allow && { allow }) })
    .end(JSON.stringify({ error: { code, message } }));
}
