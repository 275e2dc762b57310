import type { IncomingMessage, ServerResponse } from 'node:http';
import { DICOMWEB_ROOT } from '@/lib/contracts/dicomweb';

/**
 * Stands before Next, and returns true for a request that it has taken. It lets the configured OHIF read
 * across origins, by token and never by cookie.
 */
export function takeDicomweb(
  ohifUrl: string | null,
  request: IncomingMessage,
  response: ServerResponse,
): boolean {
  if (!ohifUrl || !request.url?.startsWith(`${DICOMWEB_ROOT}/`)) return false;
  response.setHeader('access-control-allow-origin', new URL(ohifUrl).origin);
  if (request.method !== 'OPTIONS') return false;
  const allowed = {
    'access-control-allow-headers': 'accept, authorization',
    'access-control-max-age': '7200',
  };
  response.writeHead(204, allowed).end();
  return true;
}
