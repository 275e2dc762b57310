import type { IncomingMessage, ServerResponse } from 'node:http';
import { DICOMWEB_ROOT, dicomwebApi } from '@/lib/contracts/dicomweb';
import { API_ROOT } from '@/lib/contracts/endpoint';
import { getFrames } from '../dicomweb/retrieve';
import { route } from './route';

const FRAME_PATH = new RegExp(
  `^${API_ROOT}${dicomwebApi.frames.path.replace(/\{(\w+)\}/g, '(?<$1>[\\d.]+)')}$`,
);
const handleFrame = route(getFrames);

async function sendFrame(request: IncomingMessage, response: ServerResponse, params: object): Promise<void> {
  const headers = Object.entries(request.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  const reply = await handleFrame(new Request(`http://localhost${request.url}`, { headers }), {
    params: Promise.resolve(params),
  });
  response.setHeaders(reply.headers).writeHead(reply.status);
  for await (const chunk of reply.body as unknown as AsyncIterable<Uint8Array>) response.write(chunk);
  response.end();
}

/**
 * Stands before Next, and returns true for a request that it has taken. It lets the configured OHIF read
 * across origins, by token and never by cookie. And it calls the frames' route itself, since Next's
 * handling of a request costs several times what sending a frame does.
 */
export function takeDicomweb(
  ohifUrl: string | null,
  request: IncomingMessage,
  response: ServerResponse,
): boolean {
  if (!request.url?.startsWith(`${DICOMWEB_ROOT}/`)) return false;
  if (ohifUrl) response.setHeader('access-control-allow-origin', new URL(ohifUrl).origin);
  if (ohifUrl && request.method === 'OPTIONS') {
    const allowed = {
      'access-control-allow-headers': 'accept, authorization',
      'access-control-max-age': '7200',
    };
    response.writeHead(204, allowed).end();
    return true;
  }
  const params = request.method === 'GET' && FRAME_PATH.exec(request.url)?.groups;
  if (!params) return false;
  sendFrame(request, response, params).catch((error: unknown) => {
    console.error(error);
    response.destroy();
  });
  return true;
}
