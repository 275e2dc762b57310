import { centreMm, indexToPatient, type Grid } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import type { DrawnLesion } from './lesions';
import type { Runs } from './mask-set';
import type { MeasuredLesion } from './measurements';
import { ORGANS, PARTS_OF, VESSELS, type CanonicalName, type Organ } from './names';
import { boxOf, countVoxels, NO_RUNS } from './runs';
import { countShared, difference, dilated, intersection, shifted } from './set-operations';
import { vesselContact } from './vessel-contact';

type Declared = Map<CanonicalName, Runs>;
type Surroundings = Pick<MeasuredLesion, 'host' | 'side' | 'parts' | 'neighbours' | 'vesselContacts'>;

const runsOf = (declared: Declared, name: CanonicalName): Runs => declared.get(name) ?? NO_RUNS;

/** Between the kidneys, or else at the aorta. A patient may lie well off the scan's centre. */
function midlineMm(declared: Declared, grid: Grid): number {
  const middleOf = (runs: Runs): number => {
    const { min, max } = boxOf(runs, grid);
    return (indexToPatient(grid, min)[0] + indexToPatient(grid, max)[0]) / 2;
  };
  const [left, right, aorta] = (['kidney_left', 'kidney_right', 'aorta'] as const).map((name) =>
    runsOf(declared, name),
  );
  if (left.length > 0 && right.length > 0) return (middleOf(left) + middleOf(right)) / 2;
  return aorta.length > 0 ? middleOf(aorta) : centreMm(grid)[0];
}

function kidneySide(around: Runs, centroidMm: Vec3, declared: Declared, grid: Grid): 'left' | 'right' {
  const left = countShared(around, runsOf(declared, 'kidney_left'), grid);
  const right = countShared(around, runsOf(declared, 'kidney_right'), grid);
  if (left !== right) return left > right ? 'left' : 'right';
  return centroidMm[0] > midlineMm(declared, grid) ? 'left' : 'right';
}

function partsOf(
  runs: Runs,
  around: Runs,
  host: Organ,
  declared: Declared,
  grid: Grid,
): Surroundings['parts'] {
  const countIn = (voxels: Runs) =>
    (PARTS_OF[host] ?? []).map((name) => ({
      name,
      count: countShared(voxels, runsOf(declared, name), grid),
    }));
  const total = (counts: { count: number }[]): number => counts.reduce((sum, { count }) => sum + count, 0);
  const within = countIn(runs);
  // One label map cannot hold a lesion and its segment in the same voxel. Then the voxels around it tell.
  const counts = total(within) > 0 ? within : countIn(around);
  return counts
    .filter(({ count }) => count > 0)
    .map(({ name, count }) => ({ name, share: count / total(counts) }))
    .sort((a, b) => b.share - a.share);
}

function neighboursOf(runs: Runs, host: Organ, declared: Declared, grid: Grid): Surroundings['neighbours'] {
  const voxelMm3 = grid.spacingMm[0] * grid.spacingMm[1] * grid.spacingMm[2];
  const faces = [0, 1, 2].flatMap((axis) =>
    ([1, -1] as const).map((step) => ({
      beyond: difference(shifted(runs, grid, axis, step), runs, grid),
      areaMm2: voxelMm3 / grid.spacingMm[axis],
    })),
  );
  return [...ORGANS, ...VESSELS]
    .filter((name) => name !== host && declared.has(name))
    .map((name) => {
      const other = runsOf(declared, name);
      const facesMm2 = faces.reduce(
        (sum, face) => sum + face.areaMm2 * countShared(face.beyond, other, grid),
        0,
      );
      // What lies wholly inside the lesion meets none of its faces: a cube's side stands in for the contact.
      const insideMm2 = (countShared(runs, other, grid) * voxelMm3) ** (2 / 3);
      return { name, contactMm2: Math.max(facesMm2, insideMm2) };
    })
    .filter(({ contactMm2 }) => contactMm2 > 0)
    .sort((a, b) => b.contactMm2 - a.contactMm2);
}

/** Where a lesion lies, and what it touches. */
export function surroundingsOf(
  { site, runs }: DrawnLesion,
  centroidMm: Vec3,
  declared: Declared,
  grid: Grid,
): Surroundings {
  const around = dilated(runs, grid);
  const side = site === 'kidney' ? kidneySide(around, centroidMm, declared, grid) : null;
  const host: Organ = site === 'kidney' ? `kidney_${side ?? 'left'}` : site;
  const reach = dilated(around, grid);
  const vesselContacts = VESSELS.flatMap((name) => {
    const vessel = runsOf(declared, name);
    const near = intersection(reach, vessel, grid);
    const contact = countVoxels(near) > 0 ? vesselContact(runs, vessel, near, grid) : null;
    return contact ? [{ name, ...contact }] : [];
  });
  return {
    host,
    side,
    parts: partsOf(runs, around, host, declared, grid),
    neighbours: neighboursOf(runs, host, declared, grid),
    vesselContacts: vesselContacts.sort((a, b) => b.angleDeg - a.angleDeg),
  };
}
