import {
  add,
  cross,
  distance,
  dot,
  norm,
  normalize,
  scale,
  subtract,
  type Vec3,
} from '@/lib/domain/imaging/vector';
import type { Random } from '@/lib/domain/random';
import { smoothPath } from '../drawing/curve';
import type { Tube } from '../drawing/tubes';

/** Murray's law: a vessel's cubed radius follows the tissue that it feeds. */
const radiusFeeding = (siteCount: number, twigMm: number) => twigMm * siteCount ** 0.33;

function centroid(sites: Vec3[]): Vec3 {
  const sum: Vec3 = [0, 0, 0];
  for (const site of sites) for (let axis = 0; axis < 3; axis++) sum[axis] += site[axis] / sites.length;
  return sum;
}

/** Two unequal groups, divided along the widest of a few directions that lie across the vessel's course. */
function divide(sites: Vec3[], from: Vec3, random: Random): Vec3[][] {
  if (sites.length === 2) return sites.map((site) => [site]);
  const centre = centroid(sites);
  let widest = { spread: -1, direction: centre };
  for (let trial = 0; trial < 3; trial++) {
    const direction = normalize(
      cross(subtract(centre, from), [random() - 0.5, random() - 0.5, random() - 0.5]),
    );
    const middle = dot(centre, direction);
    const spread = sites.reduce((sum, site) => sum + (dot(site, direction) - middle) ** 2, 0);
    if (spread > widest.spread) widest = { spread, direction };
  }
  const sorted = sites.toSorted((a, b) => dot(a, widest.direction) - dot(b, widest.direction));
  const cut = Math.max(1, Math.min(sites.length - 1, Math.round(sites.length * (0.25 + 0.5 * random()))));
  return [sorted.slice(0, cut), sorted.slice(cut)];
}

/** A tree that fills the space of its sites: each branch heads for the middle of those that it feeds, and forks. */
export function growTree(rootMm: Vec3, sites: Vec3[], twigMm: number, random: Random): Tube[] {
  const tubes: Tube[] = [];
  const fork = (from: Vec3, heading: Vec3, fed: Vec3[]) => {
    for (const group of divide(fed, from, random)) {
      const toSites = subtract(centroid(group), from);
      // Twigs keep close to their parent's course; left to chase single sites, they tangle.
      const course = add(toSites, scale(heading, (1.2 * norm(toSites)) / group.length));
      const share = group.length === 1 ? 1 : 0.24 + 0.2 * random();
      const to = add(from, scale(normalize(course), share * norm(toSites)));
      const radius = radiusFeeding(group.length, twigMm);
      const length = distance(from, to);
      // A long branch leaves in its parent's direction and curves away.
      const bend = add(add(scale(from, 0.62), scale(to, 0.38)), scale(heading, 0.12 * length));
      tubes.push(
        length > 12
          ? smoothPath(
              [
                [...from, radius * 1.12],
                [...bend, radius * 1.03],
                [...to, radius],
              ],
              2,
            )
          : [
              [...from, radius * 1.1],
              [...to, radius],
            ],
      );
      if (group.length > 1) fork(to, normalize(subtract(to, bend)), group);
    }
  };
  if (sites.length > 1) fork(rootMm, normalize(subtract(centroid(sites), rootMm)), sites);
  return tubes;
}
