import { SUBTYPE_NAMES, SUBTYPES, type Subtype } from '../subtypes';
import { thresholdOf, type ThresholdKey } from '../thresholds';
import { callTool, type ToolScene } from '../tools/tools';
import type { ToolStep } from '../tools/trace';
import { CHANGE } from './change';
import { KIDNEY_LESION } from './kidney-lesion';
import { LARGEST_LESION } from './largest-lesion';
import { LESION_BURDEN } from './lesion-burden';
import { LESION_PLACE } from './lesion-place';
import { ORGAN_ATTENUATION } from './organ-attenuation';
import { ORGAN_SIZE } from './organ-size';
import { PANCREATIC_LESION } from './pancreatic-lesion';
import { Probe, Unanswerable } from './probe';
import type { Asking, Program, Solution } from './program';
import { RECOGNITION } from './recognition';
import { areKidneysSwapped } from './subjects';

const PROGRAMS: Record<Subtype, Program> = {
  ...RECOGNITION,
  ...ORGAN_SIZE,
  ...ORGAN_ATTENUATION,
  ...LESION_BURDEN,
  ...LARGEST_LESION,
  ...LESION_PLACE,
  ...PANCREATIC_LESION,
  ...KIDNEY_LESION,
  ...CHANGE,
};

export interface Solved {
  subtype: Subtype;
  asking: Asking;
  solution: Solution;
  trace: ToolStep[];
  thresholds: ThresholdKey[];
}

const namesSide = ({ question }: Asking, solution: Solution): boolean =>
  [question, ...('among' in solution ? solution.among : [])].some((text) =>
    /\b(?:left|right) kidney/i.test(text),
  );

function solveSubtype(scene: ToolScene, subtype: Subtype): Solved[] {
  const { measurements, timepoint, matches } = scene;
  const measured = measurements[timepoint];
  if (!measured) return [];
  const hasEarlier = SUBTYPES[subtype].level === 'change' && timepoint === 'followup';
  const earlier =
    hasEarlier && measurements.baseline && matches ? { measured: measurements.baseline, matches } : null;
  const isMirrored = areKidneysSwapped(measured);
  const consulted = new Set<ThresholdKey>();
  const threshold = (key: ThresholdKey): number => {
    consulted.add(key);
    return thresholdOf(key, scene.thresholds);
  };
  return PROGRAMS[subtype]({ measured, earlier, threshold }).flatMap((asking) => {
    const probe = new Probe((tool, given) => callTool(scene, tool, given).result);
    try {
      const solution = asking.solve(probe);
      const thresholds = [...new Set([...consulted, ...probe.thresholds])];
      if (isMirrored && solution && namesSide(asking, solution)) return [];
      return solution ? [{ subtype, asking, solution, trace: probe.trace, thresholds }] : [];
    } catch (error) {
      if (error instanceof Unanswerable) return [];
      throw error;
    }
  });
}

/** Every question that the masks can answer about the scene's scan, by subtype. */
export const solveAll = (scene: ToolScene): Solved[] =>
  SUBTYPE_NAMES.flatMap((subtype) => solveSubtype({ ...scene, noise: null }, subtype));
