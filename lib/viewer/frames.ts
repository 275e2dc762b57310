import { cache, Enums, imageLoader } from '@cornerstonejs/core';
import type { ReadScan } from '@/lib/contracts/reading';
import { voxelCount } from '@/lib/domain/imaging/grid';
import type { Volume } from '@/lib/domain/imaging/volume';
import { imageIdOf, shownGrids } from './frame-metadata';

/** For each scan. A browser opens six connections to a host, and saves must find one free. */
const PARALLEL_LOADS = 2;

/** One scan's slices in the browser: the one on show first, then outward from it. */
export class Frames {
  readonly imageIds: string[];
  private readonly loaded = new Set<number>();
  private readonly unasked: Set<number>;
  private wanted = 0;
  private running = 0;
  private closed = false;

  constructor(
    readonly scan: ReadScan,
    private readonly onLoad: () => void,
  ) {
    shownGrids.set(scan.framesUrl, scan.grid);
    this.imageIds = Array.from({ length: scan.grid.size[2] }, (_, k) => imageIdOf(scan, k));
    this.unasked = new Set(this.imageIds.keys());
  }

  get loadedFraction(): number {
    return this.loaded.size / this.imageIds.length;
  }

  async load(k: number): Promise<ArrayLike<number>> {
    this.unasked.delete(k);
    const imageId = this.imageIds[k];
    const image = await imageLoader.loadAndCacheImage(imageId, {
      priority: 0,
      requestType: Enums.RequestType.Interaction,
    });
    if (!this.loaded.has(k)) {
      this.loaded.add(k);
      this.onLoad();
    }
    return image.getPixelData();
  }

  /** The slice's HU if it has arrived. */
  peek(k: number): ArrayLike<number> | undefined {
    return cache.getImage(this.imageIds[k])?.getPixelData();
  }

  prefetchAround(k: number): void {
    this.wanted = k;
    while (this.running < PARALLEL_LOADS && this.unasked.size > 0 && !this.closed) {
      const distance = (slice: number): number => Math.abs(slice - this.wanted);
      const nearest = [...this.unasked].reduce((best, slice) =>
        distance(slice) < distance(best) ? slice : best,
      );
      this.running++;
      // A slice that fails here is asked for again when the reader reaches it.
      void this.load(nearest)
        .catch(() => {})
        .then(() => {
          this.running--;
          this.prefetchAround(this.wanted);
        });
    }
  }

  /** A copy of the whole scan, for the model's worker to take. */
  async volume(signal: AbortSignal, onProgress: (fraction: number) => void): Promise<Volume> {
    const { grid } = this.scan;
    const hu = new Int16Array(voxelCount(grid));
    for (const k of this.imageIds.keys()) {
      signal.throwIfAborted();
      const slice = await this.load(k).catch(() => {
        throw new Error('A slice could not be loaded. Check the connection, and try again.');
      });
      hu.set(slice, k * grid.size[0] * grid.size[1]);
      if (k % 10 === 0) onProgress(k / grid.size[2]);
    }
    return { grid, hu };
  }

  close(): void {
    this.closed = true;
    for (const imageId of this.imageIds) {
      if (cache.getImageLoadObject(imageId)) cache.removeImageLoadObject(imageId, { force: true });
    }
  }
}
