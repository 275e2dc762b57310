import type { ChangeEvent } from '@/lib/domain/benchmarks/delta/change-event';
import { matchEvents } from '@/lib/domain/benchmarks/delta/match-events';
import { areDisjoint } from '@/lib/domain/lexicon/describe';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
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

const LEVELS = /\b(?:upper|middle|lower)\b/g;

/**
 * Two wordings name one finding if CT-ΔBench's scorer would match them. It takes one lobe for another, which two
 * readers must not.
 */
export function sameFinding(first: Pick<ChangeEvent, 'text'>, second: Pick<ChangeEvent, 'text'>): boolean {
  if (first.text === second.text) return true;
  const [own, other] = [first, second].map(({ text }): string[] => {
    const terms = builtInLexicon().termsIn(text);
    return terms.flatMap(({ name }) => name.match(LEVELS) ?? []);
  });
  if (areDisjoint(own, other)) return false;
  const [a, b] = [first, second].map(({ text }): ChangeEvent[] => [{ type: 'STABLE', text }]);
  return matchEvents(a, b).matched.length > 0;
}
