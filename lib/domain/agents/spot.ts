import { regionsOf, targetNamed } from '@/lib/domain/benchmarks/tumorvqa/tools/targets';
import { callTool, type ToolScene } from '@/lib/domain/benchmarks/tumorvqa/tools/tools';
import { indexToPatient, patientToIndex } from '@/lib/domain/imaging/grid';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import type { Call } from './trace';

export interface Spot {
  timepoint: Timepoint;
  pointMm: Vec3;
  /** Of the diameter that was asked for. */
  endsMm?: [Vec3, Vec3];
}

/** Where in the scan a call looked: its target on its widest slice, or the largest of several lesions. */
export function spotOf(
  scene: ToolScene,
  { tool, arguments: given }: Pick<Call, 'tool' | 'arguments'>,
): Spot | null {
  const asked = typeof given.scan === 'string' ? given.scan.toLowerCase().replace(/[^a-z]/g, '') : '';
  const timepoint = TIMEPOINTS.find((date) => date === asked) ?? scene.timepoint;
  const measured = scene.measurements[timepoint];
  if (!measured) return null;
  const { grid } = measured;
  const { crop } = callTool(scene, tool, given);
  if (crop) {
    const [i, j] = [crop.columns, crop.rows].map(([first, last]) => (first + last) / 2);
    return { timepoint, pointMm: indexToPatient(grid, [i, j, crop.slice]) };
  }
  const target = typeof given.target === 'string' && targetNamed(measured, given.target);
  const regions = target ? regionsOf(target) : [];
  if (regions.length === 0) return null;
  if (/^(max_diameter_mm|largest_lesion_diameter_cm)$/.test(String(given.measurement_type))) {
    const longest = regions.reduce((a, b) => (b.axialDiameter.lengthMm > a.axialDiameter.lengthMm ? b : a));
    const { endsMm } = (given.measurement_type === 'max_diameter_mm' ? longest : regions[0]).axialDiameter;
    return { timepoint, pointMm: endsMm[0], endsMm };
  }
  const [i, j] = patientToIndex(grid, regions[0].centroidMm);
  return { timepoint, pointMm: indexToPatient(grid, [i, j, regions[0].largestSlice]) };
}
