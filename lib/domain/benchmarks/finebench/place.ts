import { groupBy } from '@/lib/domain/group-by';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Side } from '@/lib/domain/lexicon/lexicon-data';

export interface Place {
  side: Side | null;
  /** In the lexicon's anatomy. */
  site: string | null;
  /** Where in the site: "posterior", "segment VII", "L1". */
  parts: string[];
}

export const isLiverSegment = (part: string): boolean => part.startsWith('segment ');
export const isWithin = (site: string | null, whole: string, lexicon: Lexicon): boolean =>
  site !== null &&
  (site === whole || (site in lexicon.data.anatomy && lexicon.wholesOf(site).includes(whole)));
export const isLobe = (site: string | null): boolean =>
  /^(?:(?:upper|middle|lower) lobe|lingula)$/.test(site ?? '');

/** All of `inner` is in `outer`. What is not stated holds everything. */
export const holds = (outer: Place, inner: Place, lexicon: Lexicon): boolean =>
  (outer.side === null || outer.side === inner.side || (outer.side === 'bilateral' && inner.side !== null)) &&
  (outer.site === null || isWithin(inner.site, outer.site, lexicon)) &&
  outer.parts.every((part) => inner.parts.includes(part));

export const eachSide = (place: Place): Place[] =>
  place.side === 'bilateral' ? (['right', 'left'] as const).map((side) => ({ ...place, side })) : [place];

const siteKey = ({ site, parts }: Place): string => `${site} ${parts.toSorted().join(' ')}`;
export const isSamePlace = (a: Place, b: Place): boolean => a.side === b.side && siteKey(a) === siteKey(b);

const distinct = (places: Place[]): Place[] =>
  places.filter((place, at) => places.findIndex((other) => isSamePlace(place, other)) === at);

function withSidesJoined(places: Place[]): Place[] {
  return [...groupBy(distinct(places.flatMap(eachSide)), siteKey).values()].map((group) => {
    const sides = group.flatMap(({ side }) => side ?? []);
    return { ...group[0], side: sides.length > 1 ? 'bilateral' : (sides.at(0) ?? null) };
  });
}

/** Without what other places say more exactly. "Both lungs" stays beside a lobe of only one of them. */
export function tidyPlaces(places: Place[], lexicon: Lexicon): Place[] {
  const joined = withSidesJoined(places);
  const isRefined = (place: Place): boolean =>
    eachSide(place).every((half) =>
      joined.some((other) => other !== place && eachSide(other).some((one) => holds(half, one, lexicon))),
    );
  const kept = joined.filter((place) => !isRefined(place));
  // In "bilateral effusions, 30 mm on the right" the side places the measurement.
  const sided = distinct(places).filter(
    (place) =>
      place.side !== null &&
      place.side !== 'bilateral' &&
      kept.some((other) => other.side === 'bilateral' && siteKey(other) === siteKey(place)) &&
      !places.some(
        (other) =>
          siteKey(other) === siteKey(place) && !isSamePlace(other, place) && /t$/.test(other.side ?? ''),
      ),
  );
  return [...kept, ...sided];
}

/** The most exact places: of "both lungs, the largest in the lingula", the lingula. */
export const focusOf = (places: Place[], lexicon: Lexicon): Place[] =>
  places.filter(
    (place) => !places.some((other) => !isSamePlace(place, other) && holds(place, other, lexicon)),
  );

/** Everywhere that the places cover, each once. */
export const extentOf = (places: Place[], lexicon: Lexicon): Place[] =>
  tidyPlaces(withSidesJoined(places), lexicon);

const SEGMENT_WORDS: Record<string, string> = { upper: 'superior', lower: 'inferior' };

function partsText({ site, parts }: Place): string {
  if (isLobe(site)) return `${parts.map((part) => SEGMENT_WORDS[part] ?? part).join(' ')} segment`;
  const isPole = /^(?:kidney|spleen)$/.test(site ?? '') && /^(?:upper|lower)$/.test(parts.join(' '));
  return `${parts.join(' ')}${isPole ? ' pole' : ''}`;
}

function siteText({ side, site, parts }: Place): string {
  if (site === 'lingula' && side === 'left') return site;
  if (site === 'liver' && parts.some(isLiverSegment) && side === sideOfSegment(parts)) return site;
  if (side === null || site === null) return site ?? side ?? '';
  if (site === 'liver' || site === 'thyroid')
    return side === 'bilateral' ? `both lobes of the ${site}` : `${side} lobe of the ${site}`;
  return side === 'bilateral' && /(?:lung|lobe|kidney)$/.test(site) ? `both ${site}s` : `${side} ${site}`;
}

/** Couinaud's segments II to IV are the left lobe. The caudate belongs to neither. */
export function sideOfSegment(parts: string[]): Side | null {
  const numeral = parts.find(isLiverSegment)?.slice('segment '.length);
  return !numeral || numeral === 'I' ? null : numeral.startsWith('V') ? 'right' : 'left';
}

/** Reads back as the same places. */
export const placesText = (places: Place[]): string =>
  places
    .map((place) => [siteText(place), place.parts.length > 0 && partsText(place)].filter(Boolean).join(', '))
    .join('; ');
