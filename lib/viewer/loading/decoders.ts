import { transfer, wrap } from 'comlink';

export interface EncodedFrame {
  /** Of a WADO-RS reply. */
  body: ArrayBuffer;
  contentType: string;
  columns: number;
  rows: number;
  step: number;
}

export interface DecodedFrame {
  hu: Int16Array;
  /** `hu` itself at a step of 1, and otherwise its coarse copy. */
  whole: Int16Array;
}

export interface Decoder {
  decode(frame: EncodedFrame): Promise<DecodedFrame>;
}

/** An idle thread never collects its garbage, so one that has done this much gives way to a new one. */
const RETIRE = { afterFrames: 100, idleMs: 500 };

class DecoderThread {
  private readonly worker = new Worker(new URL('./decoder.worker.ts', import.meta.url), { type: 'module' });
  private readonly decoder = wrap<Decoder>(this.worker);
  /** How to fail each frame that it has been given. */
  readonly waiting = new Set<(error: unknown) => void>();
  private decodedCount = 0;
  private retirement = 0;

  constructor() {
    this.worker.addEventListener('error', () => this.end(new Error('The image decoder did not start.')));
  }

  decode(frame: EncodedFrame): Promise<DecodedFrame> {
    clearTimeout(this.retirement);
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      this.decoder.decode(transfer(frame, [frame.body])).then(
        (decoded) => {
          this.waiting.delete(reject);
          if (++this.decodedCount >= RETIRE.afterFrames && this.waiting.size === 0)
            this.retirement = window.setTimeout(() => this.retire(), RETIRE.idleMs);
          resolve(decoded);
        },
        // A fault can leave the codec's heap corrupt, and the next frame must not inherit it.
        (error: unknown) => this.end(error),
      );
    });
  }

  private retire(): void {
    this.end(null);
    startDecoder();
  }

  private end(error: unknown): void {
    threads = threads.filter((thread) => thread !== this);
    this.worker.terminate();
    for (const reject of this.waiting) reject(error);
  }
}

let threads: DecoderThread[] = [];
const MAX_THREADS = 3;

/** Starts the first thread, so that its script and codec load while the first frames do. */
export function startDecoder(): void {
  if (threads.length === 0) threads.push(new DecoderThread());
}

/** Decodes off the main thread. More threads are started only once frames queue up. */
export function decodeFrame(frame: EncodedFrame): Promise<DecodedFrame> {
  startDecoder();
  const idlest = threads.reduce((best, thread) => (thread.waiting.size < best.waiting.size ? thread : best));
  if (idlest.waiting.size >= 2 && threads.length < Math.min(MAX_THREADS, navigator.hardwareConcurrency - 1))
    threads.push(new DecoderThread());
  return idlest.decode(frame);
}
