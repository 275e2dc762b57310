import { groupBy } from '../group-by';
import type { Grid } from '../imaging/grid';
import { componentsOf, Groups } from './components';
import type { MaskSet, Runs } from './mask-set';
import {
  canonicalName,
  isLesionLabel,
  LESION_LABELS,
  type CanonicalName,
  type LesionLabel,
  type LesionSite,
  type LesionType,
} from './names';
import { countVoxels } from './runs';
import { countShared, union } from './set-operations';

export interface DrawnLesion {
  site: LesionSite;
  type: LesionType;
  labels: LesionLabel[];
  runs: Runs;
}

/** The voxels of each thing that the set declares, whichever labels name it. */
export function runsByCanonicalName({ grid, structures }: MaskSet): Map<CanonicalName, Runs> {
  const declared = new Map<CanonicalName, Runs>();
  for (const { name, runs } of structures) {
    const canonical = canonicalName(name);
    if (!canonical) continue;
    const earlier = declared.get(canonical);
    declared.set(canonical, earlier ? union([earlier, runs], grid) : runs);
  }
  return declared;
}

const SPECIFICITY: Record<LesionType, number> = { lesion: 0, tumor: 1, cyst: 1, pdac: 2, pnet: 2 };

const spansMeet = (a: Runs, b: Runs): boolean => a[0] < b[b.length - 1] && b[0] < a[a.length - 1];

/** Largest first. A cyst that only touches a tumour stays apart from it. */
export function findLesions(declared: Map<CanonicalName, Runs>, grid: Grid): DrawnLesion[] {
  const pieces = [...declared].flatMap(([label, all]) =>
    isLesionLabel(label)
      ? componentsOf(all, grid).map((runs) => ({ label, ...LESION_LABELS[label], runs }))
      : [],
  );
  const groups = new Groups(pieces.length);
  pieces.forEach((piece, at) => {
    for (let earlier = 0; pieces[earlier].label !== piece.label; earlier++) {
      const { site, runs } = pieces[earlier];
      if (site === piece.site && spansMeet(runs, piece.runs) && countShared(runs, piece.runs, grid) > 0)
        groups.join(earlier, at);
    }
  });
  const lesions = [...groupBy([...pieces.keys()], (at) => groups.of(at)).values()].map((members) => {
    const own = members
      .map((at) => pieces[at])
      .sort((a, b) => SPECIFICITY[b.type] - SPECIFICITY[a.type] || countVoxels(b.runs) - countVoxels(a.runs));
    const runs = union(
      own.map((piece) => piece.runs),
      grid,
    );
    const labels = [...new Set(own.map((piece) => piece.label))];
    return { lesion: { site: own[0].site, type: own[0].type, labels, runs }, voxels: countVoxels(runs) };
  });
  return lesions
    .sort((a, b) => b.voxels - a.voxels || a.lesion.runs[0] - b.lesion.runs[0])
    .map(({ lesion }) => lesion);
}
