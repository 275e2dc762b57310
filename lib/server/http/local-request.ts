import type { IncomingMessage } from 'node:http';
import { isLoopback } from '../config';

/** Set by the server on every request, over whatever the client sent. Next hides the socket from routes. */
export const LOCAL_HEADER = 'x-deltaread-local';

/** A proxy on this machine also connects from loopback, and so does a page whose DNS name points here. */
export function isLocalRequest({
  socket,
  headers,
}: Pick<IncomingMessage, 'headers'> & { socket: { remoteAddress?: string } }): boolean {
  const proxied = Object.keys(headers).some((name) =>
    /^(forwarded|via|x-forwarded-.*|x-real-ip)$/.test(name),
  );
  // A proxy may add no header of its own, but passes on that of the reader's page.
  const page = URL.parse(headers.origin ?? headers.referer ?? '');
  return (
    !proxied &&
    (!page || isLoopback(page.hostname)) &&
    isLoopback(socket.remoteAddress ?? '') &&
    isLoopback((headers.host ?? '').replace(/:\d+$/, ''))
  );
}
