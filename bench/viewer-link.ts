import { once } from 'node:events';
import {
  Agent,
  createServer,
  request as forward,
  type IncomingMessage,
  type OutgoingHttpHeaders,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Prepared {
  headers: OutgoingHttpHeaders;
  body: Buffer;
}

/** One finished reply. */
export interface Sent {
  path: string;
  isScript: boolean;
  wireBytes: number;
  /** On the clock of `Date.now()`, which the browser shares. */
  askedAtMs: number;
}

export interface Link {
  origin: string;
  sent: Sent[];
  close(): void;
}

/** Timers fire late, and this much unused time may be made up for. */
const CREDIT_MS = 10;

/**
 * The network between the browser and a viewer, on loopback: one line of `mbit` Mbit/s that all connections
 * share. It answers from `prepared`, and passes every other request on to `upstream`.
 */
export async function openLink(
  mbit: number | null,
  prepared: Map<string, Prepared>,
  upstream: string,
): Promise<Link> {
  const sent: Sent[] = [];
  const agent = new Agent({ keepAlive: true });
  let freeAtMs = 0;
  async function pace(byteCount: number, bytesPerMs: number): Promise<void> {
    freeAtMs = Math.max(freeAtMs, performance.now() - CREDIT_MS) + byteCount / bytesPerMs;
    if (freeAtMs > performance.now()) await sleep(freeAtMs - performance.now());
  }

  async function replyTo(request: IncomingMessage) {
    const ready = prepared.get(request.url!.split('?')[0]);
    if (ready) return { status: 200, headers: ready.headers, chunks: [ready.body] };
    const { method, headers } = request;
    const passed = request.pipe(forward(upstream + request.url, { method, headers, agent }));
    const [reply] = (await once(passed, 'response')) as [IncomingMessage];
    return { status: reply.statusCode!, headers: reply.headers, chunks: reply as AsyncIterable<Buffer> };
  }

  const server = createServer(async (request, response) => {
    const record = { path: request.url!, askedAtMs: Date.now(), wireBytes: 0 };
    try {
      const { status, headers, chunks } = await replyTo(request);
      response.writeHead(status, headers);
      for await (const chunk of chunks) {
        record.wireBytes += chunk.length;
        const pieceBytes = mbit ? 65_536 : chunk.length;
        for (let at = 0; at < chunk.length; at += pieceBytes) {
          const piece = chunk.subarray(at, at + pieceBytes);
          if (mbit) await pace(piece.length, mbit * 125);
          response.write(piece);
        }
      }
      response.end();
      sent.push({ ...record, isScript: String(headers['content-type']).includes('javascript') });
    } catch {
      // The browser sees the failure, as it would on a real line.
      response.destroy();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    sent,
    close() {
      server.closeAllConnections();
      server.close();
      agent.destroy();
    },
  };
}
