import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Word } from '@/lib/domain/lexicon/words';
import { RULES, WORDS } from './grammar';
import { EXAM } from './grammar-time';
import { isContent, isEarlier, isFinding, type Meaning, type Piece } from './piece';

// One expression for all the rules would be too long for V8 to optimise.
const PATTERNS = RULES.map(([meaning, pattern]) => ({
  meaning,
  expression: new RegExp(`${pattern}(?= |$)`, 'y'),
}));
const DATE =
  /^(?:\d\d?[./]\d\d?[./]\d{2,4}|(?:\d\d?[./])?(?:19|20)\d\d(?:[./]\d\d?){0,2}|january|february|march|april|june|july|august|september|october|november|december)$/;
const IS_EXAM = new RegExp(`^${EXAM}$`);

function symbolOf(word: Word, before: Word | undefined, text: string): string {
  if (word.sizeMm) return '#mm';
  if (DATE.test(word.text)) return '#date';
  return text[word.start] === 'A' && word.text === 'a' && IS_EXAM.test(before?.text ?? '') ? '#a' : word.text;
}

/** In "from 5 to 8 mm", the first number takes the second's unit. */
function withSharedUnits(words: Word[]): Word[] {
  return words.map((word, at) => {
    const [link, next] = [words[at + 1]?.text ?? '', words[at + 2]];
    const isLinked = link === 'to' ? words[at - 1]?.text === 'from' : /^(?:-+>|→)$/.test(link);
    if (!isLinked || !next?.sizeMm || !/^\d+(?:[.,]\d+)?$/.test(word.text)) return word;
    return { ...word, sizeMm: [Number(word.text.replace(',', '.')) * (/c/.test(next.text) ? 10 : 1)] };
  });
}

function meaningOf(word: Word, symbol: string): Meaning {
  if (word.sizeMm) return { role: 'size', sizeMm: word.sizeMm };
  return WORDS.get(symbol) ?? { role: /\d|^.$|(?<!mega|anoma)ly$/.test(symbol) ? 'filler' : 'word' };
}

/** Settles the words whose part depends on their neighbours. */
function inContext(piece: Piece, at: number, pieces: Piece[]): Piece {
  const { start, end, text } = piece;
  const [before, next] = [pieces[at - 1], pieces[at + 1]];
  const as = (meaning: Meaning): Piece => ({ ...meaning, start, end, text });

  if (piece.role === 'term' && /^enlarge/.test(text)) {
    const isNoun = text === 'enlargement' && next?.text === 'of';
    const reach = isNoun ? pieces.slice(at + 1, at + 10) : pieces.slice(0, at).reverse();
    const lesion = reach.find((other) => isFinding(other) || other.role === 'joint');
    if (lesion && isFinding(lesion) && !(next && isContent(next))) {
      const needs = isNoun && !/node/.test(lesion.text) ? 'lesion' : 'comparison';
      if (needs === 'lesion' || pieces.some(({ role }) => role === 'time')) {
        return as({ role: 'cue', value: 'INCREASED', needs, isNoun });
      }
    }
  }
  // "Radiation changes" and "cystic change" are findings.
  if (
    piece.role === 'cue' &&
    piece.value === 'CHANGED' &&
    /^change/.test(text) &&
    before &&
    isContent(before)
  ) {
    const isDegree = /^(?:marked|major|minimal|mild|large)$/.test(before.text);
    if (piece.isNoun && !isDegree) return as({ role: 'word' });
  }
  // "Unchanged from the prior CT" compares, and does not date a size.
  if (
    isEarlier(piece) &&
    /^(?:from|to)$/.test((before?.role === 'article' ? pieces[at - 2] : before)?.text)
  ) {
    if (pieces.slice(Math.max(0, at - 6), at).some(({ role }) => role === 'cue')) {
      return as({ role: 'time', value: 'versus' });
    }
  }
  const isDistance = /^(?:above|below|from|proximal|distal)/.test(next?.text ?? '');
  if (
    piece.role === 'size' &&
    isDistance &&
    pieces[at + 2]?.role === 'article' &&
    !pieces[at + 3]?.role.match(/time|size/)
  ) {
    return as({ role: 'filler' });
  }
  return piece;
}

function phraseAt(line: string, column: number): { meaning: Meaning; length: number } | null {
  for (const { meaning, expression } of PATTERNS) {
    expression.lastIndex = column;
    if (expression.test(line))
      return { meaning, length: line.slice(column, expression.lastIndex).split(' ').length };
  }
  return null;
}

/** Cuts `text.slice(start, end)` into lexicon terms, phrases of the grammar, and single words. */
export function tag(text: string, start: number, end: number, lexicon: Lexicon): Piece[] {
  const words = withSharedUnits(lexicon.wordsIn(text.slice(start, end), start));
  const symbols = words.map((word, at) => symbolOf(word, words[at - 1], text));
  const line = symbols.join(' ');
  const pieces: Piece[] = [];
  for (let at = 0, column = 0; at < words.length;) {
    const [phrase, term] = [phraseAt(line, column), lexicon.match(words, at)];
    const { meaning, length } =
      term && term.length > (phrase?.length ?? 0)
        ? { meaning: { role: 'term', terms: term.terms } satisfies Meaning, length: term.length }
        : (phrase ?? { meaning: meaningOf(words[at], symbols[at]), length: 1 });
    let written = words[at].text;
    for (const word of words.slice(at + 1, at + length))
      written += (text[word.start - 1] === '-' ? '-' : ' ') + word.text;
    pieces.push({ start: words[at].start, end: words[at + length - 1].end, text: written, ...meaning });
    for (const stop = at + length; at < stop; at++) column += symbols[at].length + 1;
  }
  return pieces.map(inContext);
}
