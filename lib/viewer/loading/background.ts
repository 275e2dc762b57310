import type { ScanSlices } from './scan-slices';

/** A browser opens six connections to a host, and a slice on show or a save must find one free. */
export const PARALLEL_LOADS = 4;
const RETRY_MS = { first: 2000, longest: 30_000 };

export interface Sweep {
  slices: ScanSlices;
  /** How far from the focus to load. */
  reach: number;
  /** For a case that is not yet on show. It waits for those that are. */
  isAhead: boolean;
}

/** Loads the slices that nobody has asked for yet, nearest to the focus first, across all open scans. */
export class Background {
  private readonly sweeps = new Set<Sweep>();
  private running = 0;
  private failuresInARow = 0;
  private retryMs = RETRY_MS.first;
  private retry: ReturnType<typeof setTimeout> | null = null;

  add(sweep: Sweep): void {
    this.sweeps.add(sweep);
    this.pump();
  }

  remove(sweep: Sweep): void {
    this.sweeps.delete(sweep);
  }

  private pump(): void {
    // One bad slice does not stop the others, but a server that is down is left alone until the retry.
    while (this.running < PARALLEL_LOADS && this.failuresInARow < PARALLEL_LOADS) {
      const next = this.nearest(false) ?? this.nearest(true);
      if (!next) return;
      this.running++;
      void next.slices
        .read(next.k)
        .then(
          () => this.succeeded(),
          () => this.failed(),
        )
        .then(() => {
          this.running--;
          this.pump();
        });
    }
  }

  private nearest(isAhead: boolean): { slices: ScanSlices; k: number } | null {
    let best: { slices: ScanSlices; k: number; distance: number } | null = null;
    for (const sweep of this.sweeps) {
      const wanted = sweep.isAhead === isAhead ? sweep.slices.nextWanted(sweep.reach) : null;
      if (wanted && (!best || wanted.distance < best.distance)) best = { slices: sweep.slices, ...wanted };
    }
    return best;
  }

  private succeeded(): void {
    this.failuresInARow = 0;
    if (!this.retry) this.retryMs = RETRY_MS.first;
  }

  /** Also for a slice that was asked for by name, so that it too is tried again. */
  failed(): void {
    this.failuresInARow++;
    this.retry ??= setTimeout(() => {
      this.retry = null;
      this.retryMs = Math.min(RETRY_MS.longest, 2 * this.retryMs);
      this.failuresInARow = 0;
      for (const { slices } of this.sweeps) slices.forgetFailures();
      this.pump();
    }, this.retryMs);
  }
}
