import { namesOf } from '@/lib/domain/lexicon/describe';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Span } from '@/lib/domain/lexicon/words';
import { subjectsIn, type Placed } from '../delta/reading/passage';
import { hasAnatomy, headOf, phrasesOf } from '../delta/reading/phrases';
import { attributeOf, hasRole, isFinding, isPlace, type Piece } from '../delta/reading/piece';
import type { Joint, Segment } from '../delta/reading/segments';
import { piecesOf } from '../delta/reading/subjects';
import { verdictOn } from '../delta/reading/verdict';
import { DESCRIBING, measuresOf, qualifiersOf, type ReadFact } from './qualifiers';
import { placesOf, placingPieces, TISSUES, type ReadPlace } from './read-places';

/** What one subject of a sentence says, still in the lexicon's names. */
export interface Mention {
  /** The first is its own, and any others are named beside it. Empty for an organ that is only described. */
  findings: string[];
  head: Piece;
  pieces: Piece[];
  joint: Joint;
  places: ReadPlace[];
  /** Sites that are named and are no place, such as the bronchial wall. */
  tissues: string[];
  headingSites: string[];
  facts: ReadFact[];
  isPresent: boolean;
  isHedged: boolean;
  context: Span;
}

/** They say that something is there, and leave it to another word to say what. */
export const VAGUE = ['lesion', 'opacity', 'soft tissue', 'hypodensity', 'enlargement', 'disease', 'gas'];

/** These are placed by the organ that they lie beside. */
const BESIDE = ['stranding', 'collection', 'varix'];

const namesIn = (pieces: readonly Piece[], kind: 'finding' | 'anatomy'): string[] =>
  pieces.flatMap((piece) => (piece.role === 'term' ? namesOf(piece.terms, kind) : []));

/** In order, with the joints that the reader took out. A sentence that goes on about another organ is left out. */
function ownPieces({ segments, naming, span }: Placed, text: string): Piece[] {
  const first = segments[0].pieces;
  const stop = /[.\n](?!\d)|$/g;
  stop.lastIndex = Math.max(...first.map(({ end }) => end));
  const sentenceEnd = stop.exec(text)?.index ?? span.end;
  const kept = segments.filter(({ blocked, joint }, at) => at === 0 || (!blocked && joint !== 'explains'));
  const later = piecesOf(kept).filter(({ start }) => start > sentenceEnd);
  const goesOn = hasRole(later.slice(0, 2), 'pronoun', 'subset') || !hasAnatomy(later);
  const pieces = new Set([
    ...piecesOf(kept),
    ...naming.filter(({ role }) => role === 'term' || role === 'joint'),
  ]);
  return [...pieces]
    .filter(({ start }) => start >= span.start && (goesOn || start <= sentenceEnd))
    .sort((a, b) => a.start - b.start || a.end - b.end);
}

/** "The heart size is increased", "the aorta is calcified" and "the liver is fatty" name no finding, and state one. */
function impliedBy(pieces: Piece[]): { finding: string; head: Piece } | null {
  const isOfSize = pieces.some(
    ({ role, text }) =>
      role === 'size' ||
      /^ct[or]$/.test(text) ||
      (role === 'property' && /^(?:size|dimension|diam|calib|width|ratio|index)/.test(text)),
  );
  const isOfWall = pieces.some(({ text }) => text === 'thickness');
  for (const head of pieces) {
    const isGreater =
      (head.role === 'cue' && head.value === 'INCREASED') ||
      /^(?:wider|larger|greater) than/.test(head.text) ||
      (head.text === 'above' && pieces.some(({ text }) => text === 'normal'));
    if (isGreater && (isOfSize || isOfWall || head.role !== 'cue'))
      return { finding: isOfWall ? 'thickening' : 'enlargement', head };
    if (head.role === 'normal' && (isOfSize || /^(?:normal|within)/.test(head.text)))
      return { finding: 'enlargement', head };
    if (attributeOf(head, 'density') === 'calcified') return { finding: 'calcification', head };
    if (attributeOf(head, 'density') === 'fatty' && namesIn(pieces, 'anatomy').includes('liver'))
      return { finding: 'steatosis', head };
  }
  return null;
}

/** English puts the head of a phrase last, but a vague or a describing word gives way to any other. */
function findingsOf(
  subject: Placed,
  pieces: Piece[],
  lexicon: Lexicon,
): { findings: string[]; head?: Piece } {
  const phrase = headOf(phrasesOf(subject.naming))?.pieces ?? [];
  const named = [...namesIn(phrase, 'finding').reverse(), ...namesIn(placingPieces(pieces), 'finding')];
  const isOfArteries =
    named[0] === 'calcification' &&
    !hasAnatomy(pieces) &&
    pieces.some(({ text }) => /^(?:arter|vascular|vessel)/.test(text));
  if (phrase.some(({ text }) => text.startsWith('pneumonic consolidation'))) named.push('consolidation');
  if (isOfArteries) return { findings: ['atherosclerosis'], head: phrase.findLast(isFinding) };
  const isLesion = named.some(
    (name) => (name === 'contusion' || lexicon.kindsOf(name).includes('lesion')) && !DESCRIBING.has(name),
  );
  // "A fracture line" is no catheter, and tree-in-bud nodules are a pattern.
  const isWeak = (name: string): boolean =>
    VAGUE.includes(name) || name === 'catheter' || (name === 'nodule' && named.includes('tree in bud'));
  const rank = (name: string): number => (DESCRIBING.has(name) ? (isLesion ? 3 : 1) : isWeak(name) ? 2 : 0);
  const findings = [...new Set(named)].sort((a, b) => rank(a) - rank(b));
  const head = [...phrase, ...pieces].find((piece) => namesIn([piece], 'finding').includes(findings[0]));
  const isBeside = (name: string): boolean =>
    rank(name) === 0 || (name === 'ground glass opacity' && !isLesion);
  return { findings: findings.filter((name, at) => at === 0 || isBeside(name)), head };
}

/** "The heart is not enlarged". Nodes that are measured are there, enlarged or not. */
function deniesPredicate(pieces: Piece[], head: Piece): boolean {
  const words = pieces.filter(({ role }) => role !== 'filler');
  const denied = words.find(
    (piece, at) => words[at - 1]?.role === 'denial' && words[at - 2]?.role === 'verb' && isFinding(piece),
  );
  return (
    denied === head ||
    (denied !== undefined && /^enlarged/.test(denied.text) && !hasRole(pieces, 'size', 'seen'))
  );
}

/** "…; none on the left" and "…, sparing the lingula" name where the finding is not. */
function withoutExceptions(subject: Placed, text: string): Placed {
  const isException = ({ pieces }: Segment): boolean => {
    const opener = pieces.find(({ role }) => role !== 'filler' && role !== 'verb' && role !== 'article');
    const before = text.slice(Math.max(0, pieces[0].start - 16), pieces[0].start);
    const excepts =
      (opener?.role === 'denial' && !hasRole(pieces, 'time', 'cue', 'size')) ||
      /\bexcept\b/i.test(before) ||
      pieces.some((piece) => /^spar(?:ing|es|ed)$/.test(piece.text));
    return excepts && pieces.some(isPlace);
  };
  const dropped = subject.segments
    .slice(1)
    .filter((segment) => segment.pieces.length > 0 && isException(segment));
  const pieces = piecesOf(dropped);
  return {
    ...subject,
    segments: subject.segments.filter((segment) => !dropped.includes(segment)),
    naming: subject.naming.filter((piece) => !pieces.includes(piece)),
  };
}

function mentionOf(subject: Placed, text: string, lexicon: Lexicon): Mention | null {
  const { segments, span, heading, joint, isCompared } = subject;
  const pieces = ownPieces(subject, text);
  if (segments[0].blocked || pieces.length === 0) return null;
  const named = findingsOf(subject, pieces, lexicon);
  const implied = named.head ? null : impliedBy(pieces);
  const head = named.head ?? implied?.head ?? pieces[0];
  const verdict = verdictOn(segments, { isLesion: true, isCompared }, []);
  const isNormal =
    head.role === 'normal' || (hasRole(segments[0].pieces, 'normal') && head.text.includes('node'));
  const isDenied =
    verdict.isAbsent ||
    deniesPredicate(pieces, head) ||
    (implied !== null && hasRole(segments[0].pieces, 'denial'));
  const liesBeside =
    !hasAnatomy(placingPieces(pieces)) &&
    named.findings.some((name) => lexicon.kindsOf(name).some((kind) => BESIDE.includes(kind)));
  return {
    findings: implied ? [implied.finding] : named.findings,
    head,
    pieces,
    joint,
    places: placesOf(
      liesBeside ? pieces.filter(({ role }) => role !== 'preposition') : pieces,
      text,
      lexicon,
    ),
    tissues: namesIn(pieces, 'anatomy').filter((site) => TISSUES.includes(site)),
    headingSites: heading ? namesOf(lexicon.termsIn(heading), 'anatomy') : [],
    facts: [...qualifiersOf(pieces, head, lexicon), ...measuresOf(pieces, text, verdict.sizesMm.baseline)],
    isPresent: !isDenied && !isNormal,
    isHedged: hasRole(segments[0].pieces, 'hedge'),
    context: span,
  };
}

/** `text` has had its markup blanked. */
export const mentionsIn = (text: string, lexicon: Lexicon): Mention[] =>
  subjectsIn(text, lexicon).flatMap(
    (subject) => mentionOf(withoutExceptions(subject, text), text, lexicon) ?? [],
  );
