import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { CATALOGUE, homeOf, kindNamed } from './catalogue';
import { CALLED, placeCredit } from './credit';
import { extractFacts } from './extract-facts';
import { instancesOf, rankIn, type Instance } from './instances';
import { EXISTENCE, type Observation } from './observation';
import type { Place } from './place';
import type { FineBenchQuestion } from './question';
import { NO_ANSWER, readAnswer, type Answer } from './read-answer';
import { placesIn } from './read-places';
import { membersOf } from './schema';

export const asksExistence = ({ attribute, choices }: FineBenchQuestion): boolean =>
  /^(?:existence|presence)$/i.test(attribute ?? '') ||
  (attribute === null && choices.some((choice) => /^(?:yes|present)$/i.test(choice)));

/** A question from elsewhere may call a finding by any of its names, or name it only in its wording. */
function findingsAsked({ finding, question }: FineBenchQuestion, lexicon: Lexicon): string[] {
  const named = (text: string): string[] =>
    extractFacts({ findings: text, impression: '' }, lexicon)
      .slice(0, 1)
      .map((found) => found.finding);
  if (finding === null) return named(question.replace(/\?/g, '.'));
  return membersOf(finding.toLowerCase()).flatMap((name) =>
    kindNamed(name) ? name : [name, ...named(name)],
  );
}

/** The place by which a question tells one lesion from another. */
function anchorOf(
  { question, finding, attribute }: FineBenchQuestion,
  home: string | null,
  lexicon: Lexicon,
): Place[] {
  const wording =
    /\(([^()]+)\)\?$/.exec(question)?.[1] ?? question.replace(finding ?? '', '').replace(attribute ?? '', '');
  // "Is it in the right or the left lung?" offers places, and names none.
  const places = /\bor\b/.test(wording) ? [] : placesIn(wording, home, lexicon);
  return places.some(({ side, site, parts }) => side || site !== home || parts.length > 0) ? places : [];
}

/** The instances that a question may mean, those in just that place before those in or around it. */
function candidatesFor(
  question: FineBenchQuestion,
  instances: Instance[],
  home: string | null,
  lexicon: Lexicon,
): Instance[][] {
  const anchor = anchorOf(question, home, lexicon);
  const fit = ({ focus, places }: Instance): number =>
    places.length === 0
      ? 0.5
      : placeCredit(anchor, focus, lexicon) || Math.min(0.5, placeCredit(anchor, places, lexicon));
  const groups =
    anchor.length === 0
      ? [instances]
      : [1, 0.5].map((credit) => instances.filter((one) => fit(one) === credit));
  const rank = rankIn(question.question);
  if (rank === null) return groups;
  const ranked = groups.flat();
  return [[(rank < 0 ? ranked.findLast(({ sizeMm }) => sizeMm > 0) : ranked.at(rank)) ?? []].flat()];
}

/** The built-in engine. It sees the question and the report, and never the reference answer. */
export function answerQuestion(
  question: FineBenchQuestion,
  observations: readonly Observation[],
  lexicon: Lexicon,
): Answer {
  const findings = findingsAsked(question, lexicon);
  const family = findings.flatMap((name) => kindNamed(name)?.family ?? []);
  const neighbours = CATALOGUE.filter(
    (kind) => family.includes(kind.family ?? '') && !findings.includes(kind.name),
  );
  const home = homeOf(findings.find((name) => kindNamed(name)) ?? null);
  const among = (names: string[]): Instance[][] =>
    candidatesFor(question, instancesOf(observations, names, lexicon), home, lexicon).filter(
      (group) => group.length > 0,
    );
  const own = among(findings);
  const groups = own.length > 0 ? own : among(neighbours.map(({ name }) => name));

  if (!asksExistence(question))
    return (
      groups.map((group) => readAnswer(question, group, lexicon)).find(({ value }) => value !== null) ??
      NO_ANSWER
    );
  const seen = groups.flat().flatMap((instance) => instance.observations);
  const denials = observations.filter(({ finding, isPresent }) => !isPresent && findings.includes(finding));
  const spansOf = (said: Observation[], part: 'span' | 'context'): Answer['spans'] =>
    said.flatMap((one) => one[part] ?? []);
  if (own.length > 0) return { value: 'yes', spans: spansOf(seen, 'span') };
  if (seen.length > 0) return { value: `${CALLED} ${seen[0].finding}`, spans: spansOf(seen, 'span') };
  return denials.length > 0 ? { value: 'no', spans: spansOf(denials, 'context') } : NO_ANSWER;
}

export const EXISTENCE_QUESTION: Omit<FineBenchQuestion, 'question' | 'finding'> = {
  attribute: EXISTENCE,
  answerType: 'choice',
  choices: ['yes', 'no'],
  unit: null,
};
