import { Readable } from 'node:stream';

/** A reply that the browser saves as it streams. The name may hold a user's text. */
export function download(body: Readable, name: string, type: string): Response {
  const plainName = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w.]+/g, '-')
    .replace(/^[-.]+/, '');
  return new Response(Readable.toWeb(body) as ReadableStream, {
    headers: { 'content-type': type, 'content-disposition': `attachment; filename="${plainName}"` },
  });
}
