import { groupBy } from '@/lib/domain/group-by';
import type { Grid } from '@/lib/domain/imaging/grid';
import { arePerpendicular } from '@/lib/domain/imaging/slice-stack';
import { add, cross, dot, norm, normalize, scale, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Piece } from '@/lib/domain/masks/fit';
import type { Runs } from '@/lib/domain/masks/mask-set';
import { canonicalName } from '@/lib/domain/masks/names';
import { LabelGatherer, NO_RUNS, seek } from '@/lib/domain/masks/runs';
import { union } from '@/lib/domain/masks/set-operations';
import type { VolumeSource } from '../scans/found-scan';
import { Refusal, SetAside } from '../scans/refusal';
import { storedSlices } from '../scans/volume-file/stored-slices';
import type { VolumeHeader } from '../scans/volume-file/volume-header';
import { MOST_LABELS, type DrawnMasks } from './drawn-masks';
import { namesInHeader, type LabelNames } from './label-names';

/** The file's own grid, in the order of its voxels. Under gantry tilt it holds for the first slice only. */
function gridOf({ size, geometry: { stepsMm, originMm } }: VolumeHeader): { grid: Grid; isTilted: boolean } {
  const [across, down, through] = stepsMm;
  if (!arePerpendicular(across, down))
    throw new Refusal('its first two axes are skewed; resample it onto a rectangular grid');
  const isTilted = !arePerpendicular(across, through) || !arePerpendicular(down, through);
  const normal = normalize(cross(across, down));
  const depth = isTilted ? scale(normal, dot(normal, through)) : through;
  const steps = [across, down, depth];
  return {
    isTilted,
    grid: { size, originMm, spacingMm: steps.map(norm) as Vec3, axes: steps.map(normalize) as Grid['axes'] },
  };
}

function slicesOf(runs: Runs, grid: Grid, stepMm: Vec3): Piece[] {
  const [columns, rows, count] = grid.size;
  const area = columns * rows;
  return Array.from({ length: count }, (_, k) => ({
    grid: { ...grid, size: [columns, rows, 1] as Vec3, originMm: add(grid.originMm, scale(stepMm, k)) },
    runs: runs.slice(seek(runs, k * area), seek(runs, (k + 1) * area)).map((voxel) => voxel - k * area),
  }));
}

const isAirOrFat = (value: number): boolean => value < -100;

/** By its first slice, which in a scan holds air. */
export async function looksLikeScan({ header }: VolumeSource): Promise<boolean> {
  for await (const slice of storedSlices(header))
    return Array.from(slice).some((stored) => isAirOrFat(stored * header.slope + header.intercept));
  return false;
}

/** Some writers scale a mask to fill its type, so that 0 and 1 are stored as −128 and 127. */
async function readLabels(header: VolumeHeader, grid: Grid): Promise<Map<number, Runs>> {
  const { size, slope, intercept } = header;
  const gatherer = new LabelGatherer(size[0], Math.round(-intercept / slope));
  const valueOf = (stored: number): number => stored * slope + intercept;
  let first = 0;
  for await (const slice of storedSlices(header)) {
    gatherer.add(slice, first);
    first += slice.length;
    const values = [...gatherer.writers.keys()].map(valueOf);
    if (values.some(isAirOrFat)) throw new SetAside('it holds Hounsfield units: it is a scan, not a mask');
    if (!values.every((value) => value > -0.01 && Math.abs(value - Math.round(value)) < 0.01))
      throw new Refusal('its values are not whole numbers from 0 up; threshold a map of probabilities first');
    if (values.length > MOST_LABELS)
      throw new Refusal(`it holds more than ${MOST_LABELS} different values, so it is no mask`);
  }
  const byLabel = groupBy(gatherer.finish(), ([stored]) => Math.round(valueOf(stored)));
  byLabel.delete(0);
  return new Map(
    [...byLabel].map(([label, sets]) => [
      label,
      union(
        sets.map(([, runs]) => runs),
        grid,
      ),
    ]),
  );
}

export interface Naming {
  /** What the file's name says that it holds, if anything. */
  fileName: string | null;
  /** It is one of several files, each for a structure. */
  isOneOfMany: boolean;
  table: LabelNames | null;
}

/** The header's own names come first. A file named for a structure is that structure, whatever a table calls its value. */
export async function readLabelMap(
  source: VolumeSource,
  { fileName, isOneOfMany, table }: Naming,
): Promise<DrawnMasks> {
  const { header } = source;
  const { grid, isTilted } = gridOf(header);
  const labels = await readLabels(header, grid);
  const own = await namesInHeader(source);
  const canonical = canonicalName(fileName ?? '');
  // A lone "liver" or "kidney_tumor" with two values is likely to hold both the organ and its tumour.
  const isOneStructure =
    labels.size <= 1
      ? canonical !== null || isOneOfMany || !table
      : canonical !== null && !table && isOneOfMany;
  const prefix = isOneOfMany && fileName !== null ? fileName : 'label';
  const names = own ?? table ?? new Map<number, string>();
  const unnamed = [...labels.keys()].filter((label) => !names.has(label)).sort((a, b) => a - b);
  const isNamedByFile = !own && fileName !== null && isOneStructure;
  const structures = isNamedByFile
    ? [{ name: fileName, runs: union([...labels.values()], grid) }]
    : [...names, ...unnamed.map((label) => [label, `${prefix}_${label}`] as const)].map(([label, name]) => ({
        name,
        runs: labels.get(label) ?? NO_RUNS,
      }));
  const { stepsMm, spacingKnown, orientationKnown } = header.geometry;
  const unknown = isNamedByFile ? [] : unnamed.filter((label) => !canonicalName(`${prefix}_${label}`));
  const listed = unknown.slice(0, 8).join(', ') + (unknown.length > 8 ? ' and more' : '');
  return {
    structures: structures.map(({ name, runs }) => ({
      name,
      pieces: isTilted ? slicesOf(runs, grid, stepsMm[2]) : [{ grid, runs }],
    })),
    grid: isTilted ? null : grid,
    isPlaced: spacingKnown && orientationKnown,
    warnings: [
      ...header.warnings.filter((warning) => warning.includes('disagree')),
      ...(isNamedByFile && labels.size > 1
        ? [`The ${labels.size} values of ${fileName} were taken for one structure.`]
        : []),
      ...(unknown.length > 0
        ? [`Labels without a name: ${listed}. Add a table with the columns "value" and "name".`]
        : []),
    ],
  };
}
