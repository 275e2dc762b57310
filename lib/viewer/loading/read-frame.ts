import { fetchOk } from '@/lib/client/api';
import { isRefusal } from '@/lib/contracts/api-error';
import type { ReadScan } from '@/lib/contracts/case-images';
import { frameUrl } from '@/lib/contracts/dicomweb';
import { decodeFrame, startDecoder, type DecodedFrame } from './decoders';

const ACCEPT = 'multipart/related; type="application/octet-stream"; transfer-syntax=*';
const RETRY_AFTER_MS = [200, 800];
/** A connection that has gone silent would otherwise hold its place for good. */
const TIMEOUT_MS = 60_000;

export type ReadFrame = (scan: ReadScan, k: number, step: number) => Promise<DecodedFrame>;

async function readOnce(scan: ReadScan, k: number, step: number, cache: RequestCache): Promise<DecodedFrame> {
  const abandon = new AbortController();
  const timer = setTimeout(() => abandon.abort(new Error('The server did not answer.')), TIMEOUT_MS);
  try {
    const replying = fetchOk(frameUrl(scan, k), {
      headers: { accept: ACCEPT },
      cache,
      signal: abandon.signal,
    });
    startDecoder();
    const reply = await replying;
    const [columns, rows] = scan.grid.size;
    const contentType = reply.headers.get('content-type') ?? '';
    return await decodeFrame({ body: await reply.arrayBuffer(), contentType, columns, rows, step });
  } finally {
    clearTimeout(timer);
  }
}

/** Fetches and decodes one slice. A later try passes by the browser's cache, which may hold what was damaged. */
export const readFrame: ReadFrame = async (scan, k, step) => {
  for (let tries = 0; ; tries++) {
    try {
      return await readOnce(scan, k, step, tries === 0 ? 'default' : 'reload');
    } catch (error) {
      if (isRefusal(error) || tries === RETRY_AFTER_MS.length) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER_MS[tries]));
    }
  }
};
