import type { ReadScan } from '@/lib/contracts/case-images';
import type { SliceBinning } from '@/lib/domain/deltamed/slice-binning';
import { voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import { PADDING_HU } from '@/lib/domain/imaging/stack-slices';
import type { Volume } from '@/lib/domain/imaging/volume';
import { Background, PARALLEL_LOADS, type Sweep } from './background';
import { coarseGrid } from './coarse';
import { readFrame, type ReadFrame } from './read-frame';
import { ScanSlices } from './scan-slices';

/** Every slice of a scan, for views that cut across them. */
export interface WholeScan {
  grid: Grid;
  /** Above 1, each voxel is the mean of step × step originals, and a view of it must say that it is coarse. */
  step: number;
  peek(k: number): Int16Array | undefined;
}

/** A message and not a timer, which a hidden tab would hold back for a second. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** One holder's handle on a scan's axial slices, in Hounsfield units. The arrays are shared: never write to them. */
export class Frames {
  readonly scan: ReadScan;
  readonly whole: WholeScan;
  private readonly sweep: Sweep;
  private readonly unsubscribers: (() => void)[] = [];
  private isClosed = false;

  constructor(
    private readonly slices: ScanSlices,
    private readonly background: Background,
    private readonly release: () => void,
  ) {
    const { scan, step, whole } = slices;
    this.scan = scan;
    this.whole = { grid: coarseGrid(scan.grid, step), step, peek: (k) => whole.get(k) };
    this.sweep = { slices, reach: Infinity, isAhead: false };
  }

  /** Slices that the source lacked count as loaded. */
  get loadedFraction(): number {
    return (this.slices.whole.size + this.slices.missing.size) / this.scan.grid.size[2];
  }

  /** The original slice, ahead of all background work. After a rejection, another call tries again. */
  load(k: number): Promise<Int16Array> {
    const loading = this.slices.ask(k);
    if (!this.slices.missing.has(k)) loading.catch(() => this.background.failed());
    return loading;
  }

  peek(k: number): Int16Array | undefined {
    return this.slices.originals.get(k);
  }

  /** Starts or redirects loading in the background, outward from the slice on show. */
  focus(k: number): void {
    this.sweepFrom(k);
  }

  /** The same for a case that is not yet on show. */
  fetchAhead(k: number, reach: number): void {
    Object.assign(this.sweep, { reach, isAhead: true });
    this.sweepFrom(k);
  }

  /** Called once for each slice that arrives. */
  subscribe(listener: (k: number) => void): () => void {
    const unsubscribe = (): void => void this.slices.listeners.delete(listener);
    this.slices.listeners.add(listener);
    this.unsubscribers.push(unsubscribe);
    return unsubscribe;
  }

  /** A copy of the whole scan, for the model's worker to take. Without `reduction`, at full resolution. */
  async volume(
    signal: AbortSignal,
    onProgress: (fraction: number) => void,
    reduction?: SliceBinning,
  ): Promise<Volume> {
    const { grid } = reduction ?? this.scan;
    const [area, count] = [grid.size[0] * grid.size[1], grid.size[2]];
    const hu = new Int16Array(voxelCount(grid));
    const copy = async (k: number): Promise<void> => {
      const place = hu.subarray(k * area, (k + 1) * area);
      if (this.slices.missing.has(k)) place.fill(PADDING_HU);
      else if (reduction) reduction.reduce(await this.slices.read(k), place);
      else place.set(await this.slices.read(k));
    };
    for (let first = 0; first < count; first += PARALLEL_LOADS) {
      signal.throwIfAborted();
      onProgress(first / count);
      // Slices that are already here would all be copied in one task, and scrolling would freeze.
      await nextTask();
      const batch = Array.from({ length: Math.min(PARALLEL_LOADS, count - first) }, (_, n) => first + n);
      await Promise.all(batch.map(copy)).catch((cause: unknown) => {
        throw new Error('A slice could not be loaded. Check the connection, and try again.', { cause });
      });
    }
    return { grid, hu };
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.background.remove(this.sweep);
    for (const unsubscribe of this.unsubscribers) unsubscribe();
    this.release();
  }

  private sweepFrom(k: number): void {
    if (this.isClosed) return;
    this.slices.moveFocus(k);
    this.background.add(this.sweep);
  }
}

/** Gives a function that opens scans. Holders of one scan share its slices, which go when the last one closes. */
export function frameLoader(read: ReadFrame): (scan: ReadScan) => Frames {
  const background = new Background();
  const open = new Map<string, { slices: ScanSlices; holders: number }>();
  return (scan) => {
    const shared = open.get(scan.framesUrl) ?? { slices: new ScanSlices(scan, read), holders: 0 };
    open.set(scan.framesUrl, shared);
    shared.holders++;
    return new Frames(shared.slices, background, () => {
      if (--shared.holders > 0) return;
      open.delete(scan.framesUrl);
      // A closure that outlives its page must not keep the voxels.
      shared.slices.originals.clear();
      shared.slices.whole.clear();
    });
  };
}

export const openFrames = frameLoader(readFrame);
