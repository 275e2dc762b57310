import type { MeasurementType } from '@/lib/domain/benchmarks/tumorvqa/tools/measures';
import { availableTargets, targetNamed } from '@/lib/domain/benchmarks/tumorvqa/tools/targets';
import { callTool, type ToolScene } from '@/lib/domain/benchmarks/tumorvqa/tools/tools';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { ORGANS } from '@/lib/domain/masks/names';

const OF_ORGANS: MeasurementType[] = ['volume_cm3', 'mean_hu'];
const OF_LESIONS: MeasurementType[] = [
  'lesion_count',
  'volume_cm3',
  'mean_hu',
  'lesion_volumes_cm3',
  'largest_lesion_diameter_cm',
  'largest_lesion_diameter_3d_cm',
  'largest_lesion_mean_hu',
  'largest_lesion_location',
  'largest_lesion_slice_percent',
  'largest_lesion_neighbors',
  'largest_lesion_vessel_contact',
  'lesion_count_by_location',
];

const withSides = (target: string): string[] =>
  /^kidney_(lesion|tumor|cyst)$/.test(target) ? [target, `${target}_left`, `${target}_right`] : [target];

/** What the measuring tool says of every organ and kind of lesion, a line each. It is the same for any question. */
export function measurementSheet(scene: ToolScene): string {
  const scans = TIMEPOINTS.filter((scan) => scene.measurements[scan]);
  const lines = scans.flatMap((scan) => {
    const measured = scene.measurements[scan];
    const own = (measured ? availableTargets(measured) : []).flatMap(withSides).flatMap((target) => {
      const found = measured && targetNamed(measured, target);
      const isLesion = found?.kind === 'lesions';
      if (!isLesion && !ORGANS.some((organ) => organ === target)) return [];
      const types = isLesion ? OF_LESIONS.slice(0, found.lesions.length > 0 ? undefined : 1) : OF_ORGANS;
      const changes: MeasurementType[] =
        isLesion && scene.matches && scan === 'followup' ? ['lesion_change'] : [];
      const figures = [...types, ...changes].flatMap((type) => {
        const { result } = callTool(scene, 'measure', { target, measurement_type: type, scan });
        // The unit is in the measurement's name.
        const { value, ...rest } = Object.fromEntries(
          Object.entries(result).filter(([name]) => name !== 'unit'),
        );
        const said = [value, Object.keys(rest).length > 0 ? rest : undefined].filter(
          (part) => part !== undefined,
        );
        return 'error' in result ? [] : [type, ...said.map((part) => JSON.stringify(part))].join(' ');
      });
      return `${target}: ${figures.join('; ')}`;
    });
    return scans.length > 1
      ? [`The ${scan} scan${scan === scene.timepoint ? ', which the question is about' : ''}:`, ...own]
      : own;
  });
  return lines.join('\n');
}
