import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import type { LesionMatch, Measurements } from '@/lib/domain/masks/measurements';
import { gaussian, seededRandom } from '@/lib/domain/random';
import { lot } from '@/lib/domain/study/draw';
import type { ThresholdEdits } from '../thresholds';
import { measureChange } from './change';
import { availableCrops, cropOf, CROP_WINDOW, type Crop } from './crops';
import { lookUp } from './knowledge';
import { measureTarget, MEASUREMENT_TYPES, rounded, sum, type Gauge } from './measures';
import { availableTargets, regionsOf, targetNamed, type Target } from './targets';
import { TOOL_NAMES, type ToolResult } from './trace';

/** Gaussian error. The same call on the same scan always errs alike, so asking again gains nothing. */
export interface Noise {
  seed: number;
  /** 0.1 is 10% of a volume, length or angle, and 10% of an attenuation but at least 5 HU. Counts stay exact. */
  relativeSd: number;
}

/** What the tools know of one case. */
export interface ToolScene {
  imageId: string;
  /** Of the reference masks, or in predicted mode of a model's. */
  measurements: Partial<Record<Timepoint, Measurements>>;
  /** The scan that the question is about. */
  timepoint: Timepoint;
  /** Between the two dates, where both are measured and registered. */
  matches?: LesionMatch[] | null;
  thresholds: ThresholdEdits;
  noise?: Noise | null;
}

export interface ToolReply {
  result: ToolResult;
  /** What `crop_organ` shows. The caller draws it, since that takes the scan's voxels. */
  crop?: Crop & { timepoint: Timepoint };
}

const LEAST_NOISY_HU = 50;

function gaugeOf({ noise, imageId }: ToolScene, ...call: string[]): Gauge {
  const error = (of: string | number): number =>
    noise ? noise.relativeSd * gaussian(seededRandom(lot(noise.seed, imageId, ...call, of))) : 0;
  return {
    size: (value, decimals, of = '') => rounded(value * Math.max(0.05, 1 + error(of)), decimals),
    hu: (value) => rounded(value + error('') * Math.max(Math.abs(value), LEAST_NOISY_HU), 1),
  };
}

const unknownTarget = (measured: Measurements, name: string): ToolResult => ({
  error: `The masks say nothing of “${name}”, so it may or may not be there.`,
  available_targets: availableTargets(measured),
});

const caveat = (target: Target): ToolResult =>
  target.kind === 'lesions' && !target.isComplete
    ? { note: 'Only some kinds of such lesions are segmented, so there may be more.' }
    : {};

function segment(target: Target, gauge: Gauge): ToolResult {
  const regions = regionsOf(target);
  if (regions.length === 0) return { mask_found: false, voxel_count: 0 };
  const edges = ['x', 'y', 'z'].flatMap((name, axis) => [
    [`${name}_min`, regions.reduce((least, { box }) => Math.min(least, box.min[axis]), Infinity)],
    [`${name}_max`, regions.reduce((most, { box }) => Math.max(most, box.max[axis]), 0)],
  ]);
  return {
    mask_found: true,
    voxel_count: Math.max(1, gauge.size(sum(regions.map(({ voxelCount }) => voxelCount)), 0)),
    bounding_box: Object.fromEntries(edges),
    ...(regions.some(({ cutByEdge }) => cutByEdge) && { cut_by_edge: true }),
    ...caveat(target),
  };
}

function change(scene: ToolScene, name: string): ToolResult {
  const [before, after] = TIMEPOINTS.map(
    (date) => scene.measurements[date] && targetNamed(scene.measurements[date], name),
  );
  if (!scene.matches) return { error: 'lesion_change needs two registered scans, each with masks.' };
  if (before?.kind !== 'lesions' || after?.kind !== 'lesions')
    return {
      error: 'lesion_change takes a kind of lesion that is segmented on both scans, such as liver_lesion.',
    };
  return measureChange(
    before.lesions,
    after.lesions,
    scene.matches,
    gaugeOf(scene, after.name, 'lesion_change'),
  );
}

function cropReply(measured: Measurements, organ: string, timepoint: Timepoint): ToolReply {
  const crop = cropOf(measured, organ);
  const result = { organ_queried: organ, organ_localized: crop !== null };
  if (!crop)
    return {
      result: { ...result, error: `“${organ}” cannot be shown.`, available_organs: availableCrops(measured) },
    };
  const note = `Axial slice, window centre ${CROP_WINDOW.windowCentreHu} and width ${CROP_WINDOW.windowWidthHu} HU.`;
  return { result: { ...result, slice: crop.slice, note }, crop: { ...crop, timepoint } };
}

/** Answers one call, with the arguments as a model gave them. It never throws: a bad call gets an `error`. */
export function callTool(scene: ToolScene, tool: string, given: unknown): ToolReply {
  const failed = (error: string): ToolReply => ({ result: { error } });
  const argument = (name: string): string => {
    const value: unknown = typeof given === 'object' && given !== null ? Reflect.get(given, name) : null;
    return typeof value === 'string' ? value.trim().slice(0, 500) : '';
  };
  if (!TOOL_NAMES.some((name) => name === tool)) return failed(`There is no tool “${tool}”.`);
  if (tool === 'lookup_medical_knowledge')
    return argument('query')
      ? { result: lookUp(argument('query'), scene.thresholds) }
      : failed('Give a query.');

  const asked = argument('scan')
    .toLowerCase()
    .replace(/[^a-z]/g, '');
  const timepoint = asked ? TIMEPOINTS.find((date) => date === asked) : scene.timepoint;
  if (!timepoint) return failed('scan is baseline or followup.');
  const measured = scene.measurements[timepoint];
  if (!measured)
    return failed(
      asked ? `There is no ${timepoint} scan with masks. Leave scan out.` : 'This scan has no masks.',
    );
  if (tool === 'list_available_crops')
    return { result: { image_id: scene.imageId, available_organs: availableCrops(measured) } };
  if (tool === 'crop_organ')
    return argument('organ') ? cropReply(measured, argument('organ'), timepoint) : failed('Give an organ.');

  const name = argument('target');
  if (!name) return failed('Give a target.');
  const target = targetNamed(measured, name);
  if (!target)
    return {
      result: { ...(tool === 'segment_organ' && { mask_found: false }), ...unknownTarget(measured, name) },
    };
  // A voxel count errs as its volume does. Otherwise it would give the true volume away.
  if (tool === 'segment_organ')
    return { result: segment(target, gaugeOf(scene, timepoint, target.name, 'volume_cm3')) };

  const wanted = (argument('measurement_type') || argument('measurement')).toLowerCase();
  const type = MEASUREMENT_TYPES.find((known) => known === wanted);
  if (!type) return failed(`measurement_type is one of: ${MEASUREMENT_TYPES.join(', ')}.`);
  if (type === 'lesion_change') return { result: change(scene, name) };
  const gauge = gaugeOf(scene, timepoint, target.name, type);
  return { result: { ...measureTarget(measured, target, type, gauge), ...caveat(target) } };
}
