import { indexToPatient, type Grid } from '../imaging/grid';
import { add, cross, dot, norm, normalize, scale, subtract, type Vec3 } from '../imaging/vector';
import type { Runs } from './mask-set';
import { holds, indexOfVoxel } from './runs';

const RAYS = 180;
/** Further than any vessel is wide, so that its length shows. */
const REACH_MM = 40;
/** Masks drawn one by one seldom meet exactly: a lesion this near the wall touches it. */
const GAP_MM = 1.5;
const SECTION_SPACING_MM = 3;

/** Evenly spread over a half sphere. */
const DIRECTIONS = Array.from({ length: 96 }, (_, n): Vec3 => {
  const z = (n + 0.5) / 96;
  const turn = n * Math.PI * (3 - Math.sqrt(5));
  return [Math.sqrt(1 - z * z) * Math.cos(turn), Math.sqrt(1 - z * z) * Math.sin(turn), z];
});

function raysAcross(axis: Vec3, count: number): Vec3[] {
  const u = normalize(cross(axis, Math.abs(axis[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0]));
  const v = cross(axis, u);
  return Array.from({ length: count }, (_, n) => {
    const angle = (2 * Math.PI * (n + 0.5)) / count;
    return add(scale(u, Math.cos(angle)), scale(v, Math.sin(angle)));
  });
}

/** A vessel, probed by rays. Its points are millimetres along the grid's axes from voxel (0, 0, 0). */
class Probe {
  private readonly stepMm: number;

  constructor(
    private readonly vessel: Runs,
    private readonly grid: Grid,
  ) {
    this.stepMm = Math.min(...grid.spacingMm) / 2;
  }

  private meets(runs: Runs, from: Vec3, ray: Vec3, mm: number): boolean {
    const { size, spacingMm } = this.grid;
    const along = (a: number): number => (from[a] + mm * ray[a]) / spacingMm[a];
    return holds(runs, size, along(0), along(1), along(2));
  }

  private wallMm(from: Vec3, ray: Vec3): number {
    let mm = 0;
    while (mm < REACH_MM && this.meets(this.vessel, from, ray, mm)) mm += this.stepMm;
    return mm;
  }

  /** The direction in which the chords through a point are longest. */
  private axisAt(point: Vec3): Vec3 {
    const weights = DIRECTIONS.map(
      (ray) => (this.wallMm(point, ray) + this.wallMm(point, scale(ray, -1))) ** 4,
    );
    let axis = DIRECTIONS[weights.indexOf(Math.max(...weights))];
    for (let round = 0; round < 8; round++) {
      const pulls = DIRECTIONS.map((ray, n) => scale(ray, weights[n] * dot(ray, axis)));
      axis = normalize(pulls.reduce(add));
    }
    return axis;
  }

  /** The centre and axis of the cross-section through a point inside the vessel. */
  sectionAt(point: Vec3): { centre: Vec3; axis: Vec3 } {
    let centre = point;
    let axis: Vec3 = [0, 0, 1];
    for (let round = 0; round < 3; round++) {
      axis = this.axisAt(centre);
      const spokes = raysAcross(axis, 36).map((ray) =>
        scale(ray, this.wallMm(centre, ray) - this.stepMm / 2),
      );
      const area = spokes.reduce((sum, spoke) => sum + dot(spoke, spoke), 0);
      const shift = spokes.map((spoke) => scale(spoke, (2 * dot(spoke, spoke)) / (3 * area))).reduce(add);
      if (!this.meets(this.vessel, centre, shift, 1)) break;
      centre = add(centre, shift);
      if (round > 0 && norm(shift) < this.stepMm / 2) break;
    }
    return { centre, axis };
  }

  angleDeg(lesion: Runs, centre: Vec3, axis: Vec3): number {
    const touching = raysAcross(axis, RAYS).filter((ray) => {
      const wallMm = this.wallMm(centre, ray);
      if (wallMm >= REACH_MM) return false;
      // From just inside the wall, since a lesion's mask may cover the vessel's.
      for (let mm = wallMm - this.stepMm; mm <= wallMm + GAP_MM; mm += this.stepMm)
        if (this.meets(lesion, centre, ray, mm)) return true;
      return false;
    });
    return (360 * touching.length) / RAYS;
  }
}

/**
 * The most of a vessel's circumference that a lesion touches, as an angle at the vessel's centre. Sections are cut
 * square to the vessel, since an axial slice overstates the contact of an oblique one. `near` holds the vessel's
 * voxels beside the lesion. Null for no contact.
 */
export function vesselContact(
  lesion: Runs,
  vessel: Runs,
  near: Runs,
  grid: Grid,
): { angleDeg: number; atMm: Vec3 } | null {
  const probe = new Probe(vessel, grid);
  const sections: { centre: Vec3; axis: Vec3; radiusMm: number }[] = [];
  let widest: { angleDeg: number; atMm: Vec3 } | null = null;
  for (let r = 0; r < near.length; r += 2) {
    for (let voxel = near[r]; voxel < near[r + 1]; voxel++) {
      const point = indexOfVoxel(voxel, grid.size).map((index, a) => index * grid.spacingMm[a]) as Vec3;
      const seen = sections.some(({ centre, axis, radiusMm }) => {
        const offset = subtract(point, centre);
        return Math.abs(dot(offset, axis)) < SECTION_SPACING_MM / 2 && norm(offset) < radiusMm;
      });
      if (seen) continue;
      const { centre, axis } = probe.sectionAt(point);
      sections.push({ centre, axis, radiusMm: norm(subtract(point, centre)) + SECTION_SPACING_MM });
      const angleDeg = probe.angleDeg(lesion, centre, axis);
      if (angleDeg > (widest?.angleDeg ?? 0))
        widest = {
          angleDeg,
          atMm: indexToPatient(grid, centre.map((mm, a) => mm / grid.spacingMm[a]) as Vec3),
        };
    }
  }
  return widest;
}
