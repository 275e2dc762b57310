import { existsSync } from 'node:fs';
import type { PGlite } from '@electric-sql/pglite';
import { freeBytes, RESERVE_BYTES } from './disk-space';

const [ERROR, READY, IDLE] = ['E', 'Z', 'I'].map((letter) => letter.charCodeAt(0));
const [READ_ONLY, DISK_FULL] = ['\0C25006\0', '\0C53100\0'];
const PANIC = '\0VPANIC\0';
/** With this much free, a look at the disk each second is enough. */
const PLENTY_BYTES = 4 * 2 ** 30;

export type StopReason = 'diskFull' | 'damage';

/** A reply's errors and its end, each as a view of its bytes. */
function* messagesIn(reply: Buffer): Generator<Buffer> {
  for (let at = 0, end; at + 5 <= reply.length; at = end) {
    end = at + 1 + reply.readUInt32BE(at + 1);
    if (reply[at] === ERROR || reply[at] === READY) yield reply.subarray(at, end);
  }
}

/**
 * Keeps PGlite from the two things that it cannot get over. It panics if its log cannot be written, so it is made
 * read-only before the disk is quite full. After a panic any call to it spins for ever, so none is made.
 */
export class EmbeddedBackend {
  private isStopped = false;
  private isIdle = false;
  private isReadOnly = false;
  private nextLookMs = 0;

  constructor(
    private readonly postgres: PGlite,
    private readonly folder: string,
    private readonly onStop: (reason: StopReason) => void,
  ) {}

  private stop(reason: StopReason): void {
    this.isStopped = true;
    this.onStop(reason);
  }

  private async mindTheDisk(): Promise<void> {
    if (performance.now() < this.nextLookMs) return;
    // Its open files would go on taking saves that nobody could read again.
    if (!this.folder.startsWith('memory:') && !existsSync(this.folder)) return this.stop('damage');
    const free = freeBytes(this.folder);
    if (free > PLENTY_BYTES) this.nextLookMs = performance.now() + 1000;
    if (free < RESERVE_BYTES === this.isReadOnly) return;
    this.isReadOnly = !this.isReadOnly;
    await this.postgres.exec(`SET default_transaction_read_only = ${this.isReadOnly}`);
  }

  async exchange(messages: Buffer): Promise<Buffer> {
    if (this.isIdle && !this.isStopped) await this.mindTheDisk();
    if (this.isStopped) throw new Error('The embedded database has stopped.');
    // Copied, as PGlite reuses its buffer.
    const reply = Buffer.from(await this.postgres.execProtocolRaw(messages));
    this.isIdle = false;
    for (const message of messagesIn(reply)) {
      if (message[0] === READY) this.isIdle = message[5] === IDLE;
      else if (message.includes(PANIC)) this.stop(message.includes(DISK_FULL) ? 'diskFull' : 'damage');
      // The caller is told the true cause.
      else if (this.isReadOnly && message.includes(READ_ONLY))
        message.write(DISK_FULL, message.indexOf(READ_ONLY));
    }
    return reply;
  }

  async close(): Promise<void> {
    if (!this.isStopped) await this.postgres.close();
  }
}
