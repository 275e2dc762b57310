/** Long enough to study one image or read a report without touching anything. */
export const IDLE_AFTER_MS = 60_000;
/** A longer gap between ticks means that the computer slept. */
const LONGEST_TICK_MS = 10_000;

/** Counts the time in which a page is visible and its reader has lately touched the mouse or keyboard. */
export class ActiveClock {
  private activeMs = 0;
  private tickedAtMs: number;
  private touchedAtMs: number;

  constructor(nowMs: number) {
    this.tickedAtMs = this.touchedAtMs = nowMs;
  }

  touch(nowMs: number): void {
    this.touchedAtMs = nowMs;
  }

  /** Call it about once a second. */
  tick(nowMs: number, wasVisible: boolean): void {
    const untilMs = Math.min(nowMs, this.touchedAtMs + IDLE_AFTER_MS);
    if (wasVisible && nowMs - this.tickedAtMs <= LONGEST_TICK_MS)
      this.activeMs += Math.max(0, untilMs - this.tickedAtMs);
    this.tickedAtMs = nowMs;
  }

  get seconds(): number {
    return Math.round(this.activeMs / 1000);
  }
}
