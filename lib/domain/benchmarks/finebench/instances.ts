import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { homeOf } from './catalogue';
import { factsOn, LOCATION, NUMBER, SIZE, type Fact, type Observation } from './observation';
import { focusOf, holds, tidyPlaces, type Place } from './place';
import { largestOf, quantityIn, relativeError } from './quantity';
import { placesIn } from './read-places';

/** One lesion or area, with all that a report says of it, wherever it says so. */
export interface Instance {
  observations: Observation[];
  facts: Fact[];
  places: Place[];
  /** The most exact of its places, by which a question tells it from others. */
  focus: Place[];
  /** Zero if it is not measured. */
  sizeMm: number;
}

function instanceOf(observations: Observation[], places: Place[], lexicon: Lexicon): Instance {
  const facts = observations.flatMap((observation) => observation.facts);
  const size = quantityIn(facts.find(({ attribute }) => attribute === SIZE)?.value ?? '', 'mm');
  return { observations, facts, places, focus: focusOf(places, lexicon), sizeMm: size ? largestOf(size) : 0 };
}

function disagree(a: Fact, b: Fact): boolean {
  if (a.attribute !== SIZE) return a.value !== b.value;
  const [one, other] = [quantityIn(a.value, 'mm'), quantityIn(b.value, 'mm')];
  // An impression often rounds.
  return (
    !one || !other || relativeError(one, other, 'long') > (a.span?.section === b.span?.section ? 0 : 0.1)
  );
}

/** An impression repeats a finding, and a later sentence adds to it. */
function isRepeat(first: Instance, later: Instance, lexicon: Lexicon): boolean {
  const nests = (outer: Place[], inner: Place[]): boolean =>
    outer.length === 0 || inner.every((place) => outer.some((other) => holds(other, place, lexicon)));
  const conflicts = later.facts.some((fact) => {
    const said = first.facts.filter(({ attribute }) => attribute === fact.attribute);
    return (
      fact.attribute !== LOCATION &&
      fact.attribute !== NUMBER &&
      said.length > 0 &&
      said.every((other) => disagree(other, fact))
    );
  });
  return !conflicts && (nests(first.focus, later.focus) || nests(later.focus, first.focus));
}

/** Which instance `later` repeats, or -1: "new solid nodule" is the one already called solid, or else the last. */
function repeatedBy(later: Instance, instances: Instance[], lexicon: Lexicon): number {
  const isSaidOf = (earlier: Instance) => (fact: Fact) =>
    earlier.facts.some((other) => other.attribute === fact.attribute && !disagree(other, fact));
  const shared = instances.map((earlier) =>
    isRepeat(earlier, later, lexicon) ? later.facts.filter(isSaidOf(earlier)).length : -1,
  );
  return shared.lastIndexOf(Math.max(0, ...shared));
}

/** The distinct things among the present observations of these findings, the largest first. */
export function instancesOf(
  observations: readonly Observation[],
  findings: string[],
  lexicon: Lexicon,
): Instance[] {
  const instances: Instance[] = [];
  for (const observation of observations) {
    if (!observation.isPresent || !findings.includes(observation.finding)) continue;
    const written = factsOn(observation, LOCATION).map(({ value }) => value);
    const next = instanceOf(
      [observation],
      placesIn([...new Set(written)].join('; '), homeOf(observation.finding), lexicon),
      lexicon,
    );
    const at = repeatedBy(next, instances, lexicon);
    if (at < 0) instances.push(next);
    else {
      const { observations: before, places } = instances[at];
      instances[at] = instanceOf(
        [...before, observation],
        tidyPlaces([...places, ...next.places], lexicon),
        lexicon,
      );
    }
  }
  return instances.sort((a, b) => b.sizeMm - a.sizeMm);
}

const RANKS = ['', 'second ', 'third ', 'fourth ', 'fifth '].map((word) => `${word}largest`);
export const MOST_RANKED = RANKS.length;
export const rankText = (rank: number): string => RANKS[rank];

/** Which lesion a question means, from the largest at 0. -1 is the smallest. */
export function rankIn(question: string): number | null {
  const text = question
    .toLowerCase()
    .replace(/-/g, ' ')
    .replace(/\b(?:larger|biggest|dominant)\b(?! than)/, 'largest');
  if (/\b(?:smallest|smaller)\b(?! than)/.test(text)) return -1;
  const rank = RANKS.findLastIndex((words) => text.includes(words));
  return rank < 0 || /largest (?:diameter|dimension|axis)/.test(text) ? null : rank;
}
