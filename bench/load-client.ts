import { Agent, request } from 'node:http';
import type { z } from 'zod';
import { requestFor, type Endpoint } from '@/lib/contracts/endpoint';

import { FrameLines, TIMEOUT_MS } from './load-frames';

/** With a limit of its own, the agent also heeds the server's, and so never reuses a connection as it is closed. */
const IDLE_MS = 60_000;

/**
 * One person's browser, with its own connections and cookie. Its requests go to the app processes in turn, as from
 * a balancer that keeps nobody on one process.
 */
export class Client {
  private readonly agent = new Agent({ keepAlive: true, maxSockets: 6, timeout: IDLE_MS });
  private readonly origins: URL[];
  private readonly frameLines: FrameLines[];
  private readonly turns = new Map<string, number>();

  constructor(
    urls: string[],
    private readonly cookie: string,
    private readonly timeoutMs = TIMEOUT_MS,
  ) {
    this.origins = urls.map((url) => new URL(url));
    this.frameLines = this.origins.map((origin) => new FrameLines(origin, cookie));
  }

  /** Counted by kind, so that saves alternate however many other requests come between them. */
  private nextApp(kind: string): number {
    const turn = this.turns.get(kind) ?? Math.floor(Math.random() * this.origins.length);
    this.turns.set(kind, turn + 1);
    return turn % this.origins.length;
  }

  /** Resolves when the whole body has gone to `take`. Rejects for any status but 200. */
  private send(path: string, { method = 'GET', headers, body }: RequestInit, take: (chunk: Buffer) => void) {
    const { hostname, port, origin } = this.origins[this.nextApp(method)];
    const own = { cookie: this.cookie, 'sec-fetch-site': 'same-origin', ...(method !== 'GET' && { origin }) };
    return new Promise<void>((resolve, reject) => {
      const options = {
        hostname,
        port,
        path,
        method,
        agent: this.agent,
        timeout: this.timeoutMs,
        headers: { ...own, ...(headers as object) },
      };
      const sent = request(options, (reply) => {
        let complaint = '';
        reply.on('data', reply.statusCode === 200 ? take : (chunk) => (complaint += chunk));
        reply.on('error', reject);
        reply.on('end', () =>
          reply.statusCode === 200 ? resolve() : reject(new Error(`${reply.statusCode} ${complaint}`)),
        );
      });
      sent.on('error', reject);
      sent.on('timeout', () => sent.destroy(new Error('The server did not answer.')));
      sent.end(body as string | undefined);
    });
  }

  async call<Input extends z.ZodType, Output extends z.ZodType>(
    endpoint: Endpoint<Input, Output>,
    input: z.input<Input>,
  ): Promise<z.output<Output>> {
    const { url, init } = requestFor(endpoint, input);
    const chunks: Buffer[] = [];
    await this.send(url, init, (chunk) => chunks.push(chunk));
    return JSON.parse(Buffer.concat(chunks).toString());
  }

  download(url: string): Promise<void> {
    return this.send(url, {}, () => {});
  }

  /** Gives the number of bytes that came. */
  loadFrame(url: string): Promise<number> {
    return this.frameLines[this.nextApp('frame')].get(url);
  }

  close(): void {
    this.agent.destroy();
    for (const lines of this.frameLines) lines.close();
  }
}
