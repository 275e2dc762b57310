import type { Grid } from '../imaging/grid';
import type { Runs } from './mask-set';
import { RunWriter } from './runs';

/** The numbers from 0 up, in groups that can be joined. */
export class Groups {
  private readonly parents: Int32Array;
  count: number;

  constructor(size: number) {
    this.parents = new Int32Array(size);
    for (let member = 0; member < size; member++) this.parents[member] = member;
    this.count = size;
  }

  /** The lowest member of the group. */
  of(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  join(a: number, b: number): void {
    const first = this.of(a);
    const second = this.of(b);
    if (first === second) return;
    this.parents[Math.max(first, second)] = Math.min(first, second);
    this.count--;
  }
}

/** Steps in j and k to the earlier rows that touch a row. */
const EARLIER_ROWS = [
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
];

function connect(runs: Runs, { size: [columns, rows] }: Grid): Groups {
  const groups = new Groups(runs.length / 2);
  for (const [dj, dk] of EARLIER_ROWS) {
    const offset = columns * (dj + rows * dk);
    for (let r = 0, first = 0; r < runs.length; r += 2) {
      const row = Math.floor(runs[r] / columns);
      const j = (row % rows) + dj;
      if (j < 0 || j >= rows) continue;
      const start = Math.max(runs[r] - 1, row * columns) + offset;
      const end = Math.min(runs[r + 1] + 1, (row + 1) * columns) + offset;
      while (runs[first + 1] <= start) first += 2;
      for (let q = first; runs[q] < end; q += 2) groups.join(q >> 1, r >> 1);
    }
  }
  return groups;
}

/** Voxels are connected by a face, an edge or a corner. */
export const countComponents = (runs: Runs, grid: Grid): number => connect(runs, grid).count;

export function componentsOf(runs: Runs, grid: Grid): Runs[] {
  const groups = connect(runs, grid);
  const writers = new Map<number, RunWriter>();
  for (let r = 0; r < runs.length; r += 2) {
    const group = groups.of(r >> 1);
    const writer = writers.get(group) ?? new RunWriter(grid.size[0]);
    writers.set(group, writer);
    writer.add(runs[r], runs[r + 1]);
  }
  return [...writers.values()].map((writer) => writer.finish());
}
