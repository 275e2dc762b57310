import type { Grid } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import type { Runs } from './mask-set';

export const NO_RUNS: Runs = new Uint32Array(0);

/** Gathers runs that come in the order of their starts, and joins those that meet in a row. */
export class RunWriter {
  private bounds = new Uint32Array(64);
  private length = 0;

  constructor(private readonly columns: number) {}

  add(start: number, end: number): void {
    if (end <= start) return;
    const lastEnd = this.length > 0 ? this.bounds[this.length - 1] : -1;
    if (start < lastEnd || (start === lastEnd && start % this.columns !== 0)) {
      this.bounds[this.length - 1] = Math.max(lastEnd, end);
      return;
    }
    if (this.length === this.bounds.length) {
      const grown = new Uint32Array(this.length * 2);
      grown.set(this.bounds);
      this.bounds = grown;
    }
    this.bounds[this.length++] = start;
    this.bounds[this.length++] = end;
  }

  finish(): Runs {
    return this.bounds.slice(0, this.length);
  }
}

/** Gathers the voxels of each value of a label map, from whole rows that come in order. */
export class LabelGatherer {
  readonly writers = new Map<number, RunWriter>();

  constructor(
    private readonly columns: number,
    private readonly background = 0,
  ) {}

  /** `first` is the index of the first of these voxels. */
  add(labels: ArrayLike<number>, first = 0): this {
    const { columns, background, writers } = this;
    for (let at = 0; at < labels.length;) {
      const rowEnd = at + columns;
      while (at < rowEnd) {
        const start = at;
        const label = labels[at++];
        // Most voxels are in long runs, which go by faster four at a time.
        while (
          at + 4 <= rowEnd &&
          labels[at] === label &&
          labels[at + 1] === label &&
          labels[at + 2] === label &&
          labels[at + 3] === label
        )
          at += 4;
        while (at < rowEnd && labels[at] === label) at++;
        if (label === background) continue;
        let writer = writers.get(label);
        if (!writer) writers.set(label, (writer = new RunWriter(columns)));
        writer.add(first + start, first + at);
      }
    }
    return this;
  }

  finish(): Map<number, Runs> {
    return new Map([...this.writers].map(([label, writer]) => [label, writer.finish()]));
  }
}

export function countVoxels(runs: Runs): number {
  let count = 0;
  for (let r = 0; r < runs.length; r += 2) count += runs[r + 1] - runs[r];
  return count;
}

/** The position in `runs` of the first run that ends after the voxel. */
export function seek(runs: Runs, voxel: number): number {
  let [low, high] = [0, runs.length / 2];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (runs[2 * middle + 1] <= voxel) low = middle + 1;
    else high = middle;
  }
  return 2 * low;
}

/** Whether the voxel nearest to a continuous index is one of the set. */
export function holds(runs: Runs, size: Vec3, x: number, y: number, z: number): boolean {
  const i = Math.round(x);
  const j = Math.round(y);
  const k = Math.round(z);
  if (i < 0 || j < 0 || k < 0 || i >= size[0] || j >= size[1] || k >= size[2]) return false;
  const voxel = i + size[0] * (j + size[1] * k);
  const r = seek(runs, voxel);
  return r < runs.length && runs[r] <= voxel;
}

export function indexOfVoxel(voxel: number, [columns, rows]: Vec3): Vec3 {
  const row = Math.floor(voxel / columns);
  return [voxel - row * columns, row % rows, Math.floor(row / rows)];
}

/** Of runs that are not empty. Both ends are included. */
export function boxOf(runs: Runs, { size }: Grid): { min: Vec3; max: Vec3 } {
  const [columns, rows] = size;
  const min: Vec3 = [columns, rows, Math.floor(runs[0] / (columns * rows))];
  const max: Vec3 = [0, 0, Math.floor(runs[runs.length - 2] / (columns * rows))];
  for (let r = 0; r < runs.length; r += 2) {
    const i = runs[r] % columns;
    const j = ((runs[r] - i) / columns) % rows;
    min[0] = Math.min(min[0], i);
    max[0] = Math.max(max[0], i + runs[r + 1] - runs[r] - 1);
    min[1] = Math.min(min[1], j);
    max[1] = Math.max(max[1], j);
  }
  return { min, max };
}
