import {
  areDisjoint,
  describe,
  sidesConflict,
  tokenF1,
  type Description,
} from '@/lib/domain/lexicon/describe';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { bestAssignment } from './assignment';
import type { ChangeEvent } from './change-event';
import { implausibilities } from './implausible';
import { LEAST_SIMILARITY } from './match-events';
import { mayBeSame } from './same-lesion';

/** One pair of scans, read in two ways. */
export interface Readings {
  /** From two single-date reports, differenced as text. */
  twoStage: ChangeEvent[];
  /** From a model that saw both scans at once. */
  direct: ChangeEvent[];
}

export interface CrossCheckRow {
  twoStage: ChangeEvent | null;
  direct: ChangeEvent | null;
  /** Empty where there is nothing to look at. */
  flags: string[];
}

/** What a physician is to look at first in a list of events. */
export interface Attention {
  /** For each event, in the list's order. */
  flags: string[][];
  /** Changes that a reading has and the list lacks. */
  unlisted: ChangeEvent[];
}

/** Stricter than the score's matching, under which nodules in two lobes would agree. */
function likeness(a: Description, b: Description, lexicon: Lexicon): number | null {
  const similarity = tokenF1(a.tokens, b.tokens);
  if (a.finding && b.finding) return mayBeSame(a, b, lexicon) ? similarity : null;
  const conflicts = sidesConflict(a.side, b.side) || areDisjoint(a.organs, b.organs);
  return conflicts || similarity < LEAST_SIMILARITY ? null : similarity;
}

/** For each of `events`, its place in `others`, or -1. */
function counterparts(
  events: readonly ChangeEvent[],
  others: readonly ChangeEvent[],
  lexicon: Lexicon,
): number[] {
  const [rows, columns] = [events, others].map((list) => list.map(({ text }) => describe(text, lexicon)));
  const weights = rows.map((row, r) =>
    columns.map((column, c) => {
      const alike = likeness(row, column, lexicon);
      return alike === null ? null : 0.9 * alike + (events[r].type === others[c].type ? 0.1 : 0);
    }),
  );
  const paired = new Map(bestAssignment(weights));
  return events.map((_, at) => paired.get(at) ?? -1);
}

/** Readings differ in how many unchanged findings they trouble to list, and that is no disagreement. */
const isChange = ({ type }: ChangeEvent): boolean => type !== 'STABLE';

function disagreement(twoStage: ChangeEvent | null, direct: ChangeEvent | null): string[] {
  if (twoStage && direct) return twoStage.type === direct.type ? [] : ['They disagree on the change.'];
  const only = twoStage ?? direct;
  return only && isChange(only) ? [`Only the ${twoStage ? 'two-stage' : 'direct'} reading has it.`] : [];
}

/** The two readings side by side, with the flagged rows first. */
export function crossCheck({ twoStage, direct }: Readings, lexicon: Lexicon): CrossCheckRow[] {
  const places = counterparts(twoStage, direct, lexicon);
  const [ownDoubts, directDoubts] = [twoStage, direct].map((list) => implausibilities(list, lexicon));
  const pairs = [
    ...places.map((place, at) => [at, place]),
    ...direct.flatMap((_, place) => (places.includes(place) ? [] : [[-1, place]])),
  ];
  return pairs
    .map(([at, place]) => {
      const row = { twoStage: twoStage[at] ?? null, direct: direct[place] ?? null };
      const doubts = new Set([...(ownDoubts[at] ?? []), ...(directDoubts[place] ?? [])]);
      return { ...row, flags: [...disagreement(row.twoStage, row.direct), ...doubts] };
    })
    .sort((a, b) => Number(b.flags.length > 0) - Number(a.flags.length > 0));
}

/** It names neither a model nor which reading said what, so it can be shown to a blinded reader. */
export function attentionFor(
  listed: readonly ChangeEvent[],
  readings: Readings | null,
  lexicon: Lexicon,
): Attention {
  const flags = implausibilities(listed, lexicon);
  let unlisted: ChangeEvent[] = [];
  for (const reading of readings ? [readings.twoStage, readings.direct] : []) {
    const places = counterparts(listed, reading, lexicon);
    listed.forEach((event, at) => {
      const other: ChangeEvent | undefined = reading[places[at]];
      if (other && other.type !== event.type)
        flags[at].push(`An automatic reading says ${other.type.toLowerCase()}.`);
      else if (!other && isChange(event)) flags[at].push('An automatic reading does not have it.');
    });
    const more = reading.filter((event, place) => isChange(event) && !places.includes(place));
    const known = counterparts(more, unlisted, lexicon);
    unlisted = [...unlisted, ...more.filter(({ type }, at) => unlisted[known[at]]?.type !== type)];
  }
  return {
    flags: flags.map((own) => [...new Set(own)].sort()),
    unlisted: unlisted.sort((a, b) => (a.text < b.text ? -1 : 1)),
  };
}
