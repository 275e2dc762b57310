import type { ReadScan } from '@/lib/contracts/case-images';
import { coarseStep } from './coarse';
import type { ReadFrame } from './read-frame';

/** Of a scan too large to hold whole, original slices are kept this far to each side of the focus. */
export const NEAR_SLICES = 48;
/** And this many more that were asked for by name, such as those of a slab or a nodule. */
export const ASKED_SLICES = 32;

/** The slices of one scan that are in memory or on their way. */
export class ScanSlices {
  readonly step: number;
  readonly originals = new Map<number, Int16Array>();
  /** Every slice that has arrived, at `step`. */
  readonly whole = new Map<number, Int16Array>();
  readonly listeners = new Set<(k: number) => void>();
  readonly missing: Set<number>;
  private readonly loading = new Map<number, Promise<Int16Array>>();
  private readonly failed = new Set<number>();
  /** Least recently asked first. */
  private readonly asked = new Set<number>();
  private focus = 0;

  constructor(
    readonly scan: ReadScan,
    private readonly readFrame: ReadFrame,
  ) {
    this.step = coarseStep(scan.grid);
    this.missing = new Set(scan.facts.missingSlices);
  }

  moveFocus(k: number): void {
    this.focus = k;
  }

  ask(k: number): Promise<Int16Array> {
    if (this.missing.has(k)) return Promise.reject(new Error(`The scan lacks slice ${k + 1}.`));
    this.asked.delete(k);
    this.asked.add(k);
    if (this.asked.size > ASKED_SLICES) this.asked.delete(this.asked.values().next().value as number);
    return this.read(k);
  }

  read(k: number): Promise<Int16Array> {
    const held = this.originals.get(k);
    if (held) return Promise.resolve(held);
    const loading = this.loading.get(k) ?? this.fetch(k);
    this.loading.set(k, loading);
    return loading;
  }

  /** The nearest slice within `reach` of the focus that is still wanted, leaving out those that failed. */
  nextWanted(reach: number): { k: number; distance: number } | null {
    const count = this.scan.grid.size[2];
    for (let distance = 0; distance <= Math.min(reach, count); distance++) {
      // Readers start by scrolling toward the feet.
      for (const k of [this.focus - distance, this.focus + distance]) {
        const isHeld = (distance <= NEAR_SLICES ? this.originals : this.whole).has(k);
        if (k < 0 || k >= count || isHeld) continue;
        if (!this.loading.has(k) && !this.failed.has(k) && !this.missing.has(k)) return { k, distance };
      }
    }
    return null;
  }

  forgetFailures(): void {
    this.failed.clear();
  }

  private async fetch(k: number): Promise<Int16Array> {
    let hu: Int16Array;
    try {
      const frame = await this.readFrame(this.scan, k, this.step);
      hu = frame.hu;
      this.originals.set(k, hu);
      this.whole.set(k, frame.whole);
    } catch (error) {
      this.failed.add(k);
      throw error;
    } finally {
      this.loading.delete(k);
    }
    if (this.step > 1) this.dropFarOriginals();
    for (const listener of this.listeners) listener(k);
    return hu;
  }

  private dropFarOriginals(): void {
    for (const k of this.originals.keys()) {
      if (Math.abs(k - this.focus) > NEAR_SLICES && !this.asked.has(k)) this.originals.delete(k);
    }
  }
}
