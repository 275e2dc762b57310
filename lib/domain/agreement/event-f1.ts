import type { ChangeEvent } from '@/lib/domain/benchmarks/delta/change-event';
import { pooledShare, type Part } from './means';
import type { Statistic } from './statistic';

export type Matches<Event> = (first: Event, second: Event) => boolean;

/** The most one-to-one matches that two lists allow, by augmenting paths. */
export function countMatches<Event>(
  first: readonly Event[],
  second: readonly Event[],
  matches: Matches<Event>,
): number {
  const partners: number[] = [];
  const place = (a: number, tried: boolean[]): boolean =>
    second.some((event, b) => {
      if (tried[b] || !matches(first[a], event)) return false;
      tried[b] = true;
      if (b in partners && !place(partners[b], tried)) return false;
      partners[b] = a;
      return true;
    });
  return first.filter((_, a) => place(a, [])).length;
}

/** The readers' lists for one unit. */
export interface EventLists<Event> {
  lists: (readonly Event[])[];
  cluster?: string;
}

/** Twice the matches, and all the events, as a mean over the unit's pairs of readers. */
export function matchedPart<Event>({ lists, cluster }: EventLists<Event>, matches: Matches<Event>): Part {
  const pairs = (lists.length * (lists.length - 1)) / 2;
  const found = { part: 0, whole: 0, cluster };
  lists.forEach((first, at) => {
    for (const second of lists.slice(0, at)) {
      found.part += (2 * countMatches(first, second, matches)) / pairs;
      found.whole += (first.length + second.length) / pairs;
    }
  });
  return found;
}

/** F1 between readers' lists, pooled over units. Kappa cannot apply: nobody lists the events that are absent. */
export function eventF1<Event>(units: readonly EventLists<Event>[], matches: Matches<Event>): Statistic {
  const parts = units.map((unit) => matchedPart(unit, matches));
  return pooledShare(parts, 'No case that two readers read has such an event.');
}

const FILLER = new Set(['a', 'an', 'and', 'at', 'in', 'is', 'of', 'on', 'the', 'to', 'with']);
const OPPOSITES = [
  ['left', 'right'],
  ['upper', 'middle', 'lower'],
];

const wordsOf = (text: string): Set<string> =>
  new Set((text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !FILLER.has(word)));

/** Two wordings name one finding if they share half their words, and agree on the side and the lobe. */
export function sameFinding(first: Pick<ChangeEvent, 'text'>, second: Pick<ChangeEvent, 'text'>): boolean {
  if (first.text === second.text) return true;
  const [a, b] = [wordsOf(first.text), wordsOf(second.text)];
  const conflicts = OPPOSITES.some((places) => {
    const [own, other] = [a, b].map((words) => places.filter((place) => words.has(place)));
    return own.length > 0 && other.length > 0 && !own.some((place) => other.includes(place));
  });
  const shared = [...a].filter((word) => b.has(word)).length;
  return !conflicts && shared > 0 && 4 * shared >= a.size + b.size;
}
