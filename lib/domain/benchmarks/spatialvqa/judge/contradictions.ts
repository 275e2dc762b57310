import { areDisjoint } from '@/lib/domain/lexicon/describe';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import {
  areSame,
  axisOf,
  onAxes,
  POSITION_AXES,
  sidesOf,
  valuesOn,
  type Axis,
  type Place,
} from '../places/keys';
import type { Reading } from '../places/read-places';
import { DIRECTIONS, type Key } from '../places/vocabulary';
import type { Asked } from './asked';

/** A thing at the border of two of these may fairly be placed in either. */
const NEIGHBOURS = [
  'lung pleura hilum airway diaphragm',
  'mediastinum hilum airway heart pericardium aorta esophagus coronary_artery pulmonary_artery pulmonary_vein vena_cava',
  'chest_wall pleura bone breast subcutaneous muscle axilla',
  'neck thyroid airway esophagus mediastinum',
  'esophagus stomach diaphragm',
  'liver gallbladder bile_duct porta_hepatis portal_vein hepatic_vein hepatic_artery',
  'kidney adrenal ureter retroperitoneum',
  'pelvis bladder ureter bowel inguinal bone',
].map((group) => group.split(' ').map((organ) => organ.replace('_', ' ')));
const CHEST = NEIGHBOURS.slice(0, 2).flat();
const REGIONS = ['abdomen', 'peritoneum', 'retroperitoneum'];

const mayBeOnePlace = (a: string, b: string): boolean =>
  a === b ||
  NEIGHBOURS.some((group) => group.includes(a) && group.includes(b)) ||
  ([a, b].some((organ) => REGIONS.includes(organ)) &&
    ![a, b].some((organ) => CHEST.slice(0, 4).includes(organ)));

export const organsOf = (keys: readonly Key[], lexicon: Lexicon): string[] => [
  ...new Set(
    valuesOn(keys, 'site').map((site) => (site in lexicon.data.anatomy ? lexicon.organOf(site) : site)),
  ),
];

const sidesText = (sides: string[]): string =>
  sidesOf(sides.map((side): Key => `side:${side}`)).length === 2 ? 'both sides' : sides.join(' and ');
const differ = (wanted: string, given: string): string =>
  `The reference says ${wanted}, and the prediction ${given}.`;

/** The keys on these axes that the two texts put on opposite sides. */
export function crossed(wanted: Place[], given: Place[], ...axes: Axis[]): Key[] {
  const sidesWith = (places: Place[], key: Key): string[] =>
    sidesOf(places.filter((place) => place.includes(key)).flat());
  return onAxes(wanted.flat(), ...axes).filter((key) =>
    areDisjoint(sidesWith(wanted, key), sidesWith(given, key)),
  );
}

function sideContradiction(asked: Asked, wanted: Reading, given: Reading): string | null {
  const premise = asked.isPolar ? [] : valuesOn(asked.premise, 'side');
  const [stated, b] = [wanted, given].map(({ places }) => valuesOn(places.flat(), 'side'));
  const a = stated.length > 0 || asked.axes.includes('side') ? stated : premise;
  if (wanted.dominant && given.dominant && wanted.dominant !== given.dominant)
    return differ(`more on the ${wanted.dominant}`, `on the ${given.dominant}`);
  // One side for both is wrong only where the side is what was asked, and the question did not name it.
  const mustEqual =
    !asked.isPolar &&
    !asked.compares &&
    premise.length === 0 &&
    (asked.isOpen || asked.axes.some((axis) => /side|spread/.test(axis)));
  const [left, right] = [wanted, given].map(({ places }) => sidesOf(places.flat()));
  const isPartial = mustEqual && left.length > 0 && right.length > 0 && !areSame(left, right);
  if (!asked.compares && (areDisjoint(a, b) || isPartial)) return differ(sidesText(a), sidesText(b));
  const denied = sidesOf(given.denied).find((side) => a.includes(side) && !b.includes(side));
  if (denied && !asked.isPolar && b.length > 0) return `The prediction rules out the ${denied} side.`;
  const isTwoSided = left.length === 2 && right.length === 2;
  return isTwoSided && crossed(wanted.places, given.places, 'lobe', 'rib', 'finding').length > 0
    ? 'The prediction has the sides the other way round.'
    : null;
}

function bearingContradiction(wanted: Reading, given: Reading): string | null {
  for (const a of wanted.bearings)
    for (const b of given.bearings) {
      const sites = valuesOn(a.landmark, 'site');
      if (sites.length === 0 || !areSame(sites, valuesOn(b.landmark, 'site'))) continue;
      const [one, other] = [DIRECTIONS[a.relation], DIRECTIONS[b.relation]];
      if (wanted.bearings.length > 1) continue;
      if (areDisjoint(sidesOf(a.landmark), sidesOf(b.landmark))) return differ(a.text, b.text);
      if (one && other && one !== other && axisOf(one) === axisOf(other))
        return `The prediction puts it on the other side of ${a.text}.`;
    }
  return null;
}

/** Whether it is on one side or on both, where the text tells. */
export function spreadOf(keys: Key[]): string[] {
  if (keys.includes('spread:one')) return ['one'];
  const { length } = sidesOf(keys);
  return length === 0 ? [] : [length === 2 ? 'both' : 'one'];
}

/** Why the two cannot both be true, or null. */
export function contradiction(
  asked: Asked,
  wanted: Reading,
  given: Reading,
  lexicon: Lexicon,
): string | null {
  const found = sideContradiction(asked, wanted, given) ?? bearingContradiction(wanted, given);
  if (found) return found;
  const [a, b] = [wanted.places.flat(), given.places.flat()];
  if ([...a, ...b].includes('spread:one') && areDisjoint(spreadOf(a), spreadOf(b)))
    return differ(`${spreadOf(a)[0]} of the sides`, spreadOf(b)[0]);
  for (const axis of POSITION_AXES.filter((name) => name !== 'side')) {
    const [one, other] = [valuesOn(a, axis), valuesOn(b, axis)];
    const noun = axis === 'lobe' || axis === 'rib' ? `${axis}: ` : '';
    if (areDisjoint(one, other)) return differ(noun + one.join(' and '), other.join(' and '));
  }
  const [one, other] = [organsOf(a, lexicon), organsOf(b, lexicon)];
  const isElsewhere =
    one.length > 0 && other.length > 0 && !one.some((x) => other.some((y) => mayBeOnePlace(x, y)));
  // An organ that the question names may only be repeated, beside a place that the lexicon lacks.
  const granted = organsOf(asked.named, lexicon);
  return isElsewhere && !asked.isPolar && (areDisjoint(other, granted) || granted.length === 0)
    ? differ(one.join(' and '), other.join(' and '))
    : null;
}
