import type { ReadScan } from '@/lib/contracts/case-images';
import { openFrames, type Frames } from './loading/frames';

/** Hundreds of slices arrive within seconds; the panes need to hear of them only now and then. */
const ARRIVALS_MS = 250;

/** The scans whose slices a viewer holds. */
export class OpenScans {
  private readonly held = new Map<string, Frames>();
  private timer = 0;

  constructor(private readonly onArrivals: () => void) {}

  framesOf(scan: ReadScan): Frames {
    const held = this.held.get(scan.framesUrl);
    if (held) return held;
    const frames = openFrames(scan);
    frames.subscribe(() => {
      this.timer ||= window.setTimeout(() => {
        this.timer = 0;
        this.onArrivals();
      }, ARRIVALS_MS);
    });
    this.held.set(scan.framesUrl, frames);
    return frames;
  }

  keepOnly(scans: (ReadScan | null)[]): void {
    for (const [url, frames] of this.held) {
      if (scans.some((scan) => scan?.framesUrl === url)) continue;
      frames.close();
      this.held.delete(url);
    }
  }
}
