import { areDisjoint, sidesConflict, valuesOf, type Description } from '@/lib/domain/lexicon/describe';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';

/** Positions of which a lesion has one. */
const AXES = [
  ['apical', 'basal'],
  ['upper', 'middle', 'lower'],
  ['anterior', 'posterior'],
  ['medial', 'lateral'],
];
/** Sites that can lie in any lobe. */
const ANYWHERE = ['subpleural', 'perifissural', 'bronchus', 'interlobular septum'];

export const isWithin = (site: string, whole: string, lexicon: Lexicon): boolean =>
  lexicon.wholesOf(site).includes(whole);

/** A bare "left effusion" is taken to be pleural. */
export function likelySites({ sites, finding }: Description, lexicon: Lexicon): string[] {
  const usual = finding && lexicon.data.findings[finding].usuallyIn;
  return sites.length === 0 && usual ? [usual] : sites;
}

function sitesConflict(a: Description, b: Description, lexicon: Lexicon): boolean {
  const [own, other] = [a, b].map((description) => {
    const sites = likelySites(description, lexicon).map((site) =>
      ANYWHERE.includes(site) ? lexicon.organOf(site) : site,
    );
    return sites.filter((site) => !sites.some((part) => part !== site && isWithin(part, site, lexicon)));
  });
  const overlap = own.some((x) => other.some((y) => isWithin(x, y, lexicon) || isWithin(y, x, lexicon)));
  return own.length > 0 && other.length > 0 && !overlap;
}

function positionsConflict(a: Description, b: Description): boolean {
  const along = (description: Description, axis: string[]): string[] =>
    valuesOf(description, 'position').filter((name) => axis.includes(name));
  return (
    areDisjoint(valuesOf(a, 'liver segment'), valuesOf(b, 'liver segment')) ||
    AXES.some((axis) => areDisjoint(along(a, axis), along(b, axis)))
  );
}

/** Nothing in the two descriptions rules out that they are of one lesion. Far stricter than the score's matching. */
export function mayBeSame(a: Description, b: Description, lexicon: Lexicon): boolean {
  if (!a.finding || !b.finding) return a.tokens.join() === b.tokens.join();
  const mayBeCalled = (one: string, other: string): boolean =>
    lexicon.kindsOf(one).includes(other) || !!lexicon.data.findings[one].mayBeCalled?.includes(other);
  const isAkin = mayBeCalled(a.finding, b.finding) || mayBeCalled(b.finding, a.finding);
  return (
    isAkin && !sidesConflict(a.side, b.side) && !sitesConflict(a, b, lexicon) && !positionsConflict(a, b)
  );
}

/** The second says the same as the first, as an impression does. */
export function isRepeatOf(first: Description, second: Description, lexicon: Lexicon): boolean {
  if (first.finding !== second.finding || !mayBeSame(first, second, lexicon)) return false;
  const isOtherSide = first.side !== second.side && first.side !== null && second.side !== null;
  return !isOtherSide && !areDisjoint(valuesOf(first, 'density'), valuesOf(second, 'density'));
}
