import { groupBy } from '@/lib/domain/group-by';
import { overruled, type Judgement } from '@/lib/domain/leaderboard/tally';
import type { Answered } from '../judge/built-in-judge';

export const BUILT_IN_JUDGE = 'Built-in rules';
/** The note of a null vote that a judge's file lacked, or whose call failed. */
export const NO_VOTE = 'No vote.';
/** The part under which an engine's votes wait until it has seen every answer. */
export const PENDING = 'pending';

/** The votes of the judges that are on the jury. Each has one on every answer of its run, if only a null. */
export const seatedVotes = (judgements: readonly Judgement[]): Judgement[] =>
  judgements.filter(({ isPerson, part }) => !isPerson && part !== PENDING);

/** One row of a judge's file. */
export interface Vote extends Answered {
  isCorrect: boolean | null;
  reason: string;
}

/** White space is left out of it, since spreadsheets and scripts change line ends. */
const contentOf = ({ question, answer, prediction }: Answered): string =>
  JSON.stringify([question, answer, prediction].map((text) => text.replace(/\s+/g, ' ').trim()));

/**
 * Each answer's vote, found by question, reference and prediction; repeats take theirs in order. Rows cannot be
 * trusted: in the authors' files some are missing, and `case_id` is often null.
 */
export function joinVotes(
  answers: readonly Answered[],
  votes: readonly Vote[],
): { joined: (Vote | null)[]; unused: number } {
  const waiting = groupBy(votes.toReversed(), contentOf);
  const joined = answers.map((answer) => waiting.get(contentOf(answer))?.pop() ?? null);
  return { joined, unused: votes.length - joined.filter(Boolean).length };
}

/** More than half must say yes. A missing or null vote counts as a no. */
export const isMajority = (votes: readonly (boolean | null)[]): boolean =>
  2 * votes.filter(Boolean).length > votes.length;

export const voteOf = ({ value }: Pick<Judgement, 'value'>): boolean | null =>
  value === null ? null : value >= 0.5;

/** An open ruling, or else what most of the blind votes say. Null without either, or at a tie. */
export const physiciansVote = (judgements: readonly Judgement[]): boolean | null =>
  voteOf({ value: overruled(judgements) });

/** What a physician who judges is offered. */
export const VOTE_CHOICES = [
  { value: 1, label: 'Correct' },
  { value: 0, label: 'Wrong' },
];
