import { connect, type Socket } from 'node:net';

/** The page gives a save up after this long. */
export const TIMEOUT_MS = 20_000;
/** As in a browser. Further requests wait, and their wait is counted. */
const MOST_LINES = 6;
const ACCEPT = 'multipart/related; type="application/octet-stream"; transfer-syntax=*';

/** Every connection reads into this, since a frame's bytes are only counted. */
const scratch = Buffer.alloc(2 ** 20);

interface AwaitedReply {
  head: string;
  /** Null until the head is whole. */
  length: number | null;
  received: number;
  resolve(bytes: number): void;
  reject(error: Error): void;
}

/** One kept-alive HTTP/1.1 connection, for replies that state their length. */
class Line {
  readonly socket: Socket;
  awaited: AwaitedReply | null = null;

  constructor({ hostname: host, port }: URL) {
    const onread = { buffer: scratch, callback: (bytes: number) => (this.take(bytes), true) };
    this.socket = connect({ host, port: Number(port), noDelay: true, timeout: TIMEOUT_MS, onread });
    let cause = new Error('The connection was closed.');
    this.socket.on('error', (error) => (cause = error));
    this.socket.on('timeout', () => this.socket.destroy(new Error('The server did not answer.')));
    this.socket.on('close', () => this.awaited?.reject(cause));
  }

  private take(bytes: number): void {
    const reply = this.awaited!;
    reply.received += bytes;
    if (reply.length === null) {
      reply.head += scratch.toString('latin1', 0, Math.min(bytes, 4096));
      const end = reply.head.indexOf('\r\n\r\n');
      if (end < 0) return;
      reply.received -= end + 4;
      reply.length = Number(/^content-length: (\d+)/im.exec(reply.head.slice(0, end))?.[1]);
      if (!reply.head.startsWith('HTTP/1.1 200') || !reply.length)
        return void this.socket.destroy(new Error(reply.head.split('\r', 1)[0]));
    }
    if (reply.received < reply.length) return;
    this.awaited = null;
    reply.resolve(reply.received);
  }
}

/**
 * One browser's connections to one process, for frames. The generator shares its cores with the server,
 * and `node:http` would spend as much on receiving a frame as the server does on sending it.
 */
export class FrameLines {
  private lines: Line[] = [];
  private underWay = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly origin: URL,
    private readonly cookie: string,
  ) {}

  /** Gives the size of the body. */
  async get(path: string): Promise<number> {
    if (this.underWay++ >= MOST_LINES) await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await this.send(path);
    } finally {
      this.underWay--;
      this.waiting.shift()?.();
    }
  }

  private send(path: string): Promise<number> {
    this.lines = this.lines.filter(({ socket }) => socket.writable);
    // Only the first is kept for long: a spare one might be reused just as the server closes it for being idle.
    const line = this.lines.find(({ awaited }) => !awaited) ?? new Line(this.origin);
    if (!this.lines.includes(line)) this.lines.push(line);
    for (const spare of this.lines) if (spare !== line && !spare.awaited) spare.socket.destroy();
    const headers = [`host: ${this.origin.host}`, `accept: ${ACCEPT}`, `cookie: ${this.cookie}`];
    line.socket.write(
      `GET ${path} HTTP/1.1\r\n${headers.join('\r\n')}\r\nsec-fetch-site: same-origin\r\n\r\n`,
    );
    return new Promise((resolve, reject) => {
      line.awaited = { head: '', length: null, received: 0, resolve, reject };
    });
  }

  close(): void {
    for (const { socket } of this.lines) socket.destroy();
  }
}
