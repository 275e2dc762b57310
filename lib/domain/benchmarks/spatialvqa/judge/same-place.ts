import { areDisjoint } from '@/lib/domain/lexicon/describe';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import {
  areSame,
  axisOf,
  isWithin,
  onAxes,
  placeKeys,
  POSITION_AXES,
  sidesOf,
  valuesOn,
  type Axis,
  type Place,
} from '../places/keys';
import { affirmedIn, type Reading } from '../places/read-places';
import type { Key } from '../places/vocabulary';
import type { Asked } from './asked';
import { crossed, spreadOf } from './contradictions';

/** With the wholes that its sites are parts of, and the sites and broader names that its findings imply. */
export function withImplied(keys: readonly Key[], lexicon: Lexicon): Key[] {
  const { anatomy, findings } = lexicon.data;
  const named = valuesOn(keys, 'finding');
  const sites = [...valuesOn(keys, 'site'), ...named.flatMap((name) => findings[name]?.anatomy ?? [])];
  return [
    ...keys,
    ...sites
      .flatMap((site) => (site in anatomy ? lexicon.wholesOf(site) : []))
      .map((site): Key => `site:${site}`),
    ...named.flatMap((name) => lexicon.kindsOf(name)).map((name): Key => `finding:${name}`),
  ];
}

/** Which value of one axis goes with which of another, where each has several. */
function pairings(all: Place[], axes: readonly Axis[], lexicon: Lexicon): string[] {
  const wholes = valuesOn(all.flat(), 'site').flatMap((site) =>
    withImplied([`site:${site}`], lexicon).filter((key) => key !== `site:${site}`),
  );
  const places = all.map((place) => place.filter((key) => !wholes.includes(key)));
  const varied = axes.filter((axis) => valuesOn(places.flat(), axis).length > 1);
  return varied.flatMap((axis, at) =>
    places.flatMap((place) =>
      onAxes(place, axis).flatMap((key) =>
        onAxes(place, ...varied.slice(at + 1)).map((other) => `${key} ${other}`),
      ),
    ),
  );
}

/** Both use a name of their own for one of the lexicon's sites, and the names differ. */
function aliasesDiffer(a: Key[], b: Key[]): boolean {
  const aliasesOf = (keys: Key[], site: string): string[] =>
    valuesOn(keys, 'alias').filter((alias) => alias.startsWith(`${site}=`));
  return valuesOn(a, 'site').some((site) => areDisjoint(aliasesOf(a, site), aliasesOf(b, site)));
}

const bearingsOf = ({ bearings }: Reading): string[] =>
  bearings.map(({ relation, landmark }) =>
    [relation, ...onAxes(landmark, ...POSITION_AXES, 'site', 'word').sort()].join(),
  );

/** An upper lobe is up, unless the question is about a part of that lobe. */
function heightOf(keys: Key[], asked: Asked): string[] {
  const lobes = onAxes(asked.premise, 'lobe').length > 0 ? [] : valuesOn(keys, 'lobe');
  return lobes.length > 0 ? lobes : valuesOn(keys, 'level');
}

/** Whether the prediction gives all that was asked, as the reference does. Takes two that do not contradict. */
export function isSamePlace(asked: Asked, wanted: Reading, given: Reading, lexicon: Lexicon): boolean {
  const [a, b] = [wanted.places.flat(), given.places.flat()];
  const known = withImplied([...asked.named, ...affirmedIn(wanted), ...wanted.denied], lexicon);
  const saysMore = !isWithin(onAxes(affirmedIn(given), 'word', 'finding'), known);
  const deniesMore = given.denied.some((key) =>
    onAxes([key], ...POSITION_AXES).length > 0
      ? a.includes(key) || onAxes(a, axisOf(key)).length === 0
      : !known.includes(key),
  );
  if (saysMore || deniesMore || aliasesDiffer(a, b)) return false;
  if (
    crossed(wanted.places, given.places, ...POSITION_AXES, 'site', 'finding', 'size', 'quality', 'word')
      .length > 0
  )
    return false;
  const [landmarks, others] = [wanted, given].map(({ bearings }) =>
    sidesOf(bearings.flatMap((one) => one.landmark)),
  );
  if (!isWithin(others, landmarks.length > 0 ? landmarks : [...sidesOf(a), ...sidesOf(asked.premise)]))
    return false;
  if (given.dominant && !wanted.dominant && sidesOf(b).length === 2) return false;

  const axes: readonly Axis[] = asked.isOpen ? [...POSITION_AXES, 'site'] : asked.axes;
  const granted = withImplied([...asked.premise, ...onAxes(asked.named, 'finding')], lexicon);
  const valuesIn = (keys: Key[], axis: Axis): string[] => {
    if (axis === 'spread') return asked.isOpen ? [] : spreadOf(keys);
    if (axis === 'site') return valuesOn([...withImplied(keys, lexicon), ...granted], axis);
    const own = axis === 'level' && !asked.isOpen ? heightOf(keys, asked) : valuesOn(keys, axis);
    return own.length > 0 || (!asked.isOpen && asked.axes[0] === axis) ? own : valuesOn(granted, axis);
  };
  const compared = axes.filter((axis) => !(axis === 'lobe' && axes.includes('level') && !asked.isOpen));
  if (!compared.every((axis) => areSame(valuesIn(a, axis), valuesIn(b, axis)))) return false;
  if (!areSame(pairings(wanted.places, axes, lexicon), pairings(given.places, axes, lexicon))) return false;
  if (sidesOf(a).length > 0 && !isWithin(sidesOf(b), sidesOf(a))) return false;
  if (!asked.isOpen) return compared.some((axis) => valuesIn(a, axis).length > 0) && placeKeys(b).length > 0;
  return (
    placeKeys(affirmedIn(given)).length > 0 &&
    areSame(bearingsOf(wanted), bearingsOf(given)) &&
    isWithin(onAxes(a, 'word'), [...b, ...asked.named])
  );
}
