import { voxelCount, type Grid } from '../imaging/grid';
import { InputError } from '../input-error';
import type { MaskSet, Runs } from './mask-set';
import { isLesionLabel } from './names';
import { NO_RUNS, RunWriter } from './runs';
import { difference, union } from './set-operations';

/** What a brush and an eraser did to one structure. The runs are plain arrays, to pass as JSON. */
export interface MaskChange {
  name: string;
  added: number[];
  removed: number[];
}

const runsNamed = ({ structures }: MaskSet, name: string): Runs =>
  structures.find((structure) => structure.name === name)?.runs ?? NO_RUNS;

export function changesBetween(before: MaskSet, after: MaskSet): MaskChange[] {
  return after.structures.flatMap(({ name, runs }) => {
    const old = runsNamed(before, name);
    if (old === runs) return [];
    const [added, removed] = [difference(runs, old, after.grid), difference(old, runs, after.grid)];
    return added.length + removed.length > 0 ? { name, added: [...added], removed: [...removed] } : [];
  });
}

/** Replaces a structure's voxels, or adds the structure. */
export function withRuns(masks: MaskSet, name: string, change: (runs: Runs) => Runs): MaskSet {
  const changed = { name, runs: change(runsNamed(masks, name)) };
  const at = masks.structures.findIndex((structure) => structure.name === name);
  if (at < 0 && changed.runs.length === 0) return masks;
  return {
    ...masks,
    structures: at < 0 ? [...masks.structures, changed] : masks.structures.with(at, changed),
  };
}

function checkedRuns(bounds: number[], grid: Grid, name: string): Runs {
  const writer = new RunWriter(grid.size[0]);
  for (let r = 0; r < bounds.length; r += 2) {
    const [start, end] = [bounds[r], bounds[r + 1]];
    const isInRow = start < end && (start % grid.size[0]) + end - start <= grid.size[0];
    if (!isInRow || end > voxelCount(grid) || start < bounds[r - 1])
      throw new InputError(`The correction of ${name} does not lie in order within the rows of the scan.`);
    writer.add(start, end);
  }
  return writer.finish();
}

/** Only a lesion label may be new: any other would claim that the rest of its structure is absent. */
export function applyChanges(masks: MaskSet, changes: MaskChange[]): MaskSet {
  const { grid } = masks;
  return changes.reduce((changed, { name, added, removed }) => {
    if (!isLesionLabel(name) && !masks.structures.some((structure) => structure.name === name))
      throw new InputError(`These masks have no structure called ${name}. They may have been replaced.`);
    return withRuns(changed, name, (runs) =>
      union([difference(runs, checkedRuns(removed, grid, name), grid), checkedRuns(added, grid, name)], grid),
    );
  }, masks);
}
