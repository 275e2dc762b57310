import { voxelCount, type Grid } from '@/lib/domain/imaging/grid';

/** A mask holds this where it is wholly open, and 0 where it is shut. */
export const OPEN = 1000;

export interface Brush {
  hu: number;
  /** The standard deviation of the tissue's own texture. */
  grainHu?: number;
  opacity?: number;
  /** A mask that confines the paint. */
  within?: Canvas;
}

/** Voxels on a grid with LPS axes, painted from back to front. It holds Hounsfield units or a mask. */
export class Canvas {
  readonly values: Int16Array;
  private hu = 0;
  private grainGain = 0;
  private opacity = 1;
  private mask: Int16Array | null = null;

  /** The grain has a standard deviation of 32. */
  constructor(
    readonly grid: Grid,
    private readonly grain: Int8Array | null = null,
  ) {
    this.values = new Int16Array(voxelCount(grid));
  }

  /** Sets what `blend` paints with. */
  load({ hu, grainHu = 0, opacity = 1, within }: Brush): void {
    this.hu = hu;
    this.grainGain = grainHu / 32;
    this.opacity = within ? opacity / OPEN : opacity;
    this.mask = within?.values ?? null;
  }

  /** Paints the share of a voxel that a shape covers, which gives edges their partial volume. */
  blend(at: number, coverage: number): void {
    const share = coverage * this.opacity * (this.mask === null ? 1 : this.mask[at]);
    const hu = this.grain === null ? this.hu : this.hu + this.grainGain * this.grain[at];
    this.values[at] += share * (hu - this.values[at]);
  }

  /** The same for a run of voxels, its end excluded. Most of a scan is painted here, hence the short cuts. */
  blendRun(from: number, to: number, coverage: number): void {
    const { values, mask, grain, grainGain, hu } = this;
    if (mask !== null || coverage * this.opacity < 0.999) {
      for (let at = from; at < to; at++) if (mask === null || mask[at] > 0) this.blend(at, coverage);
    } else if (grain === null) {
      values.fill(hu, from, to);
    } else {
      for (let at = from; at < to; at++) values[at] = hu + grainGain * grain[at];
    }
  }

  /** The first and last voxel along an axis whose centres lie between two positions. */
  span(axis: number, fromMm: number, toMm: number): [number, number] {
    const { originMm, spacingMm, size } = this.grid;
    return [
      Math.max(0, Math.ceil((fromMm - originMm[axis]) / spacingMm[axis])),
      Math.min(size[axis] - 1, Math.floor((toMm - originMm[axis]) / spacingMm[axis])),
    ];
  }
}
