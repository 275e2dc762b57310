import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { singular } from '@/lib/domain/lexicon/words';
import { hasAnatomy, hasSide, headOf, isPlacePhrase, phrasesOf, type Phrase } from './phrases';
import { attributeOf, isFinding, names, type Piece } from './piece';
import { tag } from './tag';

/** Prefixes that were written with a hyphen. */
const PREFIX = /^(?:non|post|pre|sub|peri|para|intra|extra)$/;

/** A liver segment takes its Roman numeral, since an event's text holds no digits. */
function written(pieces: readonly Piece[]): string {
  return pieces
    .map((piece, at) => {
      const text = attributeOf(piece, 'liver segment') ?? piece.text;
      if (at === 0 || text === ',') return text;
      return PREFIX.test(pieces[at - 1].text) ? `-${text}` : ` ${text}`;
    })
    .join('');
}

/** One side of "right and left effusions" has one. */
export const withOneEffusion = (text: string): string =>
  /bilateral|both|\band\b/.test(text) || !/left|right|pericardial/.test(text)
    ? text
    : text.replace('effusions', 'effusion');

const isSideAlone = ({ pieces }: Phrase): boolean =>
  pieces.every((piece) => names(piece, 'side') || piece.role === 'joint');

function placeText({ pieces, lead, isAdded }: Phrase, at: number): string {
  const article = /^(?:both|bilateral|segment)/.test(pieces[0].text) ? '' : 'the ';
  // An adjective cannot end the phrase, and its noun was a filler.
  const noun = /(?:al|ar|ic|ary|ior)$/.test(pieces[pieces.length - 1].text) ? ' region' : '';
  return `${isAdded && at > 0 ? 'and ' : ''}${lead && lead.value !== 'other' ? lead.text : 'in'} ${article}${written(pieces)}${noun}`;
}

/** The phrases that say where: not a landmark or one example's place, if there is anything better. */
function placesOf(phrases: Phrase[], head: Phrase): Phrase[] {
  const all = phrases.filter(
    (phrase) =>
      phrase !== head &&
      isPlacePhrase(phrase) &&
      phrase.lead?.value !== 'other' &&
      !/^(?:lobe|segment|zone)s?$/.test(written(phrase.pieces)),
  );
  const direct = all.filter(({ lead, isExample }) => lead?.value !== 'landmark' && !isExample);
  const isPlaced = [head, ...direct].some(({ pieces }) => hasAnatomy(pieces));
  return isPlaced ? direct : all.filter((phrase) => !phrase.isExample || !hasSide(head.pieces));
}

/** What a statement is about, in its author's words, without sizes or words of change. Empty if it names nothing. */
export function wordingOf(pieces: readonly Piece[]): string {
  const phrases = phrasesOf(pieces);
  const named = phrases.filter(
    (phrase) => hasAnatomy(phrase.pieces) || phrase.pieces.some(({ role }) => role === 'word'),
  );
  const head = headOf(phrases) ?? named.find(({ lead }) => !lead) ?? named.at(0);
  if (!head) return '';
  let places = placesOf(phrases, head);
  let text = written(head.pieces);

  const adjective =
    head.pieces.find(isFinding)?.text.endsWith('ed') && head.pieces.filter(isFinding).length === 1;
  const organ = places.find(({ lead }) => !lead);
  if (adjective && organ && !hasAnatomy(head.pieces)) {
    [text, places] = [`${text} ${written(organ.pieces)}`, places.filter((place) => place !== organ)];
  }
  if (!head.pieces.some(isFinding)) {
    const property = pieces.find(({ role }) => role === 'property');
    if (property && !/^appearance/.test(property.text)) text += ` ${property.text}`;
  }
  const sides = [...new Set(places.filter(isSideAlone).map((place) => written(place.pieces)))];
  if (sides.length > 0 && !hasSide(head.pieces)) {
    const side = sides.length > 1 || /^b|and/.test(sides[0]) ? 'bilateral' : sides[0];
    const grade = attributeOf(head.pieces[0], 'severity') ? `${head.pieces[0].text} ` : '';
    text = `${grade}${side} ${text.slice(grade.length)}`;
  }
  return withOneEffusion(
    [text, ...new Set(places.filter((place) => !isSideAlone(place)).map(placeText))].join(' '),
  );
}

export function isPlural(text: string, lexicon: Lexicon): boolean {
  const noun = headOf(phrasesOf(tag(text, 0, text.length, lexicon)))?.pieces.findLast(isFinding)?.text ?? '';
  return singular(noun) !== noun || noun.endsWith('i');
}
