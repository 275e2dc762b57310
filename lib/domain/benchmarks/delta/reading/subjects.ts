import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { hasAnatomy, hasSide, headOf, isPlacePhrase, phrasesOf } from './phrases';
import {
  attributeOf,
  hasRole,
  isContent,
  isFinding,
  isNo,
  isPlace,
  isTime,
  names,
  type Piece,
} from './piece';
import type { Joint, Segment } from './segments';

/** One thing that a sentence speaks of, with all that it says of it. */
export interface Subject {
  joint: Joint;
  /** The first holds the subject itself. */
  segments: Segment[];
  /** The pieces from which its wording is made. */
  naming: Piece[];
}

export const piecesOf = (segments: readonly Segment[]): Piece[] =>
  ([] as Piece[]).concat(...segments.map(({ pieces }) => pieces));
const isClosed = ({ segments }: Subject): boolean => hasRole(segments[0].pieces, 'verb');
const hasCue = ({ segments }: Subject): boolean => hasRole(piecesOf(segments), 'cue');
const isListed = (joint: Joint | undefined): boolean =>
  joint === 'and' || joint === 'or' || joint === 'comma';

/** The joint goes back in, so that the wording can tell a list of places from one place. */
function withJoint({ joint, pieces }: Segment): Piece[] {
  const [value, { start }] = [joint === 'start' ? 'aside' : joint, pieces[0]];
  return [{ role: 'joint', value, text: joint === 'comma' ? ',' : joint, start, end: start }, ...pieces];
}

/** The finding's words, for a second subject that leaves them out and gives its own side or site. */
function borrowed(from: readonly Piece[], by: readonly Piece[]): Piece[] {
  const head = headOf(phrasesOf(from))?.pieces ?? [];
  const isReplaced = (piece: Piece): boolean =>
    names(piece, 'side') || !!attributeOf(piece, 'severity') || (hasAnatomy(by) && isPlace(piece));
  return head.filter((piece) => isFinding(piece) || (isContent(piece) && !isReplaced(piece)));
}

/** Without a finding from the lexicon, it still has a subject: "heart size is stable", "new pneumorrhachis". */
function hasOwnSubject({ pieces, joint }: Segment): boolean {
  const verb = pieces.findIndex(({ role }) => role === 'verb');
  const opensWithVerb =
    verb >= 0 && pieces.slice(0, verb).every((piece) => piece.role === 'filler' || piece.role === 'time');
  const front =
    verb < 0 || (opensWithVerb && (joint === 'start' || pieces[0].text === 'there'))
      ? pieces
      : pieces.slice(0, verb);
  if (joint === 'explains' || hasRole(front, 'pronoun', 'subset')) return false;
  if (verb < 0 && !hasRole(pieces, 'cue', 'normal')) return false;
  const isOwned = hasRole(front, 'property') || front.some((piece) => piece.role === 'cue' && piece.isNoun);
  return phrasesOf(front).some(
    ({ lead, pieces: words }) =>
      (!lead || (isOwned && (lead.text === 'of' || joint === 'start'))) &&
      (hasAnatomy(words) || hasRole(words, 'word')),
  );
}

/** "Nodules in the right upper lobe and | the lingula are stable". */
function continuesPlaces(segment: Segment, last: Subject): boolean {
  const [before, first] = [phrasesOf(last.naming).at(-1), phrasesOf(segment.pieces).at(0)];
  if (!before?.lead || !first || !isListed(segment.joint) || hasRole(segment.pieces, 'normal')) return false;
  const front = segment.pieces.slice(0, segment.pieces.indexOf(first.pieces[0]));
  const isOpen = !isClosed(last) || !hasRole(segment.pieces, 'verb', 'cue');
  return (
    isOpen &&
    isPlacePhrase(before) &&
    isPlacePhrase(first) &&
    !hasRole(front, 'cue', 'verb', 'pronoun') &&
    !(hasRole(front, 'size') && !hasAnatomy(first.pieces))
  );
}

/** "Stable scarring, | new small | and loculated effusion": words that wait for the next finding. */
function looksAhead(segment: Segment, next: Segment | undefined, last: Subject): boolean {
  const { pieces } = segment;
  if (!next || !isListed(next.joint) || segment.joint === 'aside') return false;
  if (hasRole(pieces, 'verb', 'seen', 'preposition', 'time', 'size')) return false;
  const endsInCue = pieces.at(-1)?.role === 'cue';
  return endsInCue
    ? next.joint !== 'comma' && hasCue(last) && next.pieces[0].role === 'cue'
    : pieces.some(isContent);
}

/** "…increased on the right and | decreased on the left". */
function isElliptical({ pieces }: Segment, last: Subject): boolean {
  const sizes = pieces.filter(({ role }) => role === 'size').length;
  const isOtherSide = sizes === 1 && !hasAnatomy(pieces) && !hasRole(pieces, 'subset');
  const compares = hasRole(pieces, 'cue') || sizes > 1 || isOtherSide;
  if (!compares || !last.naming.some(isFinding) || !(hasSide(pieces) || hasAnatomy(pieces))) return false;
  return hasCue(last) || hasRole(pieces, 'pronoun') || (hasSide(pieces) && hasSide(last.naming));
}

/** "A right effusion, | none on the left" denies the finding there, and only there. */
function denialElsewhere(segment: Segment, last: Subject): Subject | null {
  const { pieces, joint } = segment;
  const said = pieces.filter((piece) => !hasRole([piece], 'filler', 'verb', 'seen'));
  const denial = [said.at(0), said.at(-1)].find((piece) => piece?.role === 'denial' && !isNo(piece));
  const isBare = said.every(
    (piece) =>
      piece === denial ||
      isPlace(piece) ||
      isTime(piece, 'now') ||
      hasRole([piece], 'article', 'preposition'),
  );
  const isPlaced =
    said.some(isPlace) && !said.some((piece) => piece.role === 'preposition' && piece.value !== 'place');
  if (
    !denial ||
    !isBare ||
    !isPlaced ||
    segment.blocked ||
    joint === 'explains' ||
    !last.naming.some(isFinding)
  )
    return null;
  // In "a left effusion was seen before; not seen on the left today", the place is the finding's own.
  if (said.filter(isPlace).every(({ text }) => last.naming.some((piece) => piece.text === text))) return null;
  const rest = pieces.filter((piece) => piece !== denial);
  const finding = borrowed(last.naming, rest);
  const no: Piece = { ...denial, role: 'denial', value: 'no' };
  return {
    joint: 'but',
    segments: [{ ...segment, pieces: [no, ...finding, ...rest] }],
    naming: [...finding, ...withJoint({ ...segment, joint: 'aside', pieces: rest })],
  };
}

/** "Larger right | and smaller left effusions" and "pleural | and pericardial effusions" are two findings each. */
function isSibling(waiting: Segment, segment: Segment, lexicon: Lexicon): boolean {
  const head = headOf(phrasesOf(segment.pieces))?.pieces ?? [];
  const own = phrasesOf(waiting.pieces).at(-1);
  if (!own || !isListed(segment.joint) || waiting.pieces.at(-1) !== own.pieces.at(-1) || head.length === 0)
    return false;
  const front = segment.pieces.slice(0, segment.pieces.indexOf(head[0]));
  if (hasRole(waiting.pieces, 'cue') && hasRole(front, 'cue')) return own.pieces.some(isPlace);
  if (segment.joint === 'comma' || head.some(({ text }) => /node|adenopath/.test(text))) return false;
  const [a, b] = [own.pieces, head].map((pieces) =>
    pieces
      .flatMap((piece) => (piece.role === 'term' ? piece.terms : []))
      .flatMap(({ kind, name }) => (kind === 'anatomy' ? lexicon.organOf(name) : [])),
  );
  const isSided =
    hasSide(own.pieces) &&
    hasSide(head) &&
    [own.pieces, head].every((pieces) => attributeOf(pieces[0], 'severity'));
  return isSided || (a.length > 0 && b.length > 0 && !a.some((organ) => b.includes(organ)));
}

/** In "a mass with necrosis has grown", the verb belongs to the mass. */
function handBackPredicate(segment: Segment, main: Subject | undefined): Segment {
  if (!main || isClosed(main) || (segment.joint !== 'with' && segment.joint !== 'explains')) return segment;
  const verb = segment.pieces.findIndex(({ role }) => role === 'verb');
  if (verb < 1) return segment;
  const predicate: Segment = { ...segment, joint: 'aside', pieces: segment.pieces.slice(verb) };
  main.segments.push(predicate);
  const place = segment.pieces.findIndex(
    (piece) => piece.role === 'preposition' && /^(?:in|within|at)$/.test(piece.text),
  );
  const isPlaced = place < 0 || place > verb || hasAnatomy(main.naming);
  main.naming.push(
    ...withJoint(isPlaced ? predicate : { ...predicate, pieces: segment.pieces.slice(place) }),
  );
  return { ...segment, pieces: segment.pieces.slice(0, verb) };
}

/** A sentence's subjects. `loose` is what it says if it has none, which may be about the sentence before. */
export function subjectsOf(segments: Segment[], lexicon: Lexicon): { subjects: Subject[]; loose: Segment[] } {
  const subjects: Subject[] = [];
  let waiting: Segment[] = [];
  let main: Subject | undefined;
  const merged = (parts: Segment[]): Subject => {
    const blocked = parts.at(-1)?.blocked ?? null;
    const pieces = piecesOf(parts.filter((part) => !part.blocked || blocked));
    return {
      joint: parts[0].joint,
      segments: [{ joint: parts[0].joint, pieces, blocked }],
      naming: parts.flatMap(withJoint),
    };
  };

  for (const [at, segment] of segments.entries()) {
    const isNamed = segment.pieces.some(isFinding);
    const next = segments[at + 1];
    const isModifier =
      !isNamed &&
      next &&
      isListed(next.joint) &&
      !hasRole(segment.pieces, 'verb') &&
      segment.pieces.some(isPlace);
    const denied: Subject | null =
      main && !isNamed && waiting.length === 0 ? denialElsewhere(segment, main) : null;
    if (denied) {
      main = denied;
      subjects.push(denied);
    } else if (main && !isNamed && waiting.length === 0 && continuesPlaces(segment, main)) {
      main.segments.push(segment);
      main.naming.push(...withJoint(segment));
    } else if (
      isNamed ||
      (hasOwnSubject(segment) &&
        !(isModifier && segments.slice(at + 1, at + 5).some(({ pieces }) => pieces.some(isFinding))))
    ) {
      const sibling = waiting.at(-1);
      if (sibling && isSibling(sibling, segment, lexicon)) {
        const first = merged(waiting);
        const finding = borrowed(segment.pieces, sibling.pieces);
        first.naming.push(...finding);
        first.segments[0].pieces.push(...finding);
        subjects.push(first);
        waiting = [];
      }
      const subject = merged([...waiting, handBackPredicate(segment, main)]);
      subjects.push(subject);
      const isAttached = subject.joint === 'with' || subject.joint === 'explains';
      const standsAlone = hasCue(subject) && !subject.naming.some(isNo);
      if (!main || !isAttached || standsAlone || !main.naming.some(isFinding)) main = subject;
      waiting = [];
    } else if (!main || waiting.length > 0 || looksAhead(segment, next, main)) {
      waiting.push(segment);
    } else if (isElliptical(segment, main)) {
      const finding = borrowed(main.naming, segment.pieces);
      main = {
        joint: 'but',
        segments: [segment],
        naming: [...finding, ...withJoint({ ...segment, joint: 'aside' })],
      };
      subjects.push(main);
    } else {
      main.segments.push(segment);
      if (!segment.blocked && segment.joint !== 'explains' && !segment.pieces.some(isNo))
        main.naming.push(...withJoint(segment));
    }
  }
  main?.segments.push(...waiting);
  return { subjects, loose: main ? [] : waiting };
}
