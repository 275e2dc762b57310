import { setTimeout as sleep } from 'node:timers/promises';

/** Keeps all calls to one endpoint under its limit, and holds them all back when it asks for a pause. */
export class Gate {
  private open = 0;
  private pausedUntilMs = 0;
  private readonly waiting = new Set<() => void>();

  pause(durationMs: number): void {
    this.pausedUntilMs = Math.max(this.pausedUntilMs, Date.now() + durationMs);
  }

  private nextExit(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        this.waiting.delete(wake);
        signal.removeEventListener('abort', wake);
        resolve();
      };
      this.waiting.add(wake);
      signal.addEventListener('abort', wake);
    });
  }

  async pass<Result>(limit: number, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    for (;;) {
      signal.throwIfAborted();
      const pauseMs = this.pausedUntilMs - Date.now();
      if (pauseMs > 0) await sleep(pauseMs, undefined, { signal });
      else if (this.open >= limit) await this.nextExit(signal);
      else break;
    }
    this.open++;
    try {
      return await work();
    } finally {
      this.open--;
      for (const wake of [...this.waiting]) wake();
    }
  }
}

const gates = new Map<string, Gate>();

export function gateOf({ url, model }: { url: string; model: string }): Gate {
  const key = `${url} ${model}`;
  const gate = gates.get(key) ?? new Gate();
  gates.set(key, gate);
  return gate;
}
