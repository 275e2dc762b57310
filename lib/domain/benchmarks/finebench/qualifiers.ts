import type { Lexicon, Term } from '@/lib/domain/lexicon/lexicon';
import type { Span } from '@/lib/domain/lexicon/words';
import { isNo, type Piece } from '../delta/reading/piece';
import type { Kind } from './catalogue';
import { NUMBER, SIZE, SIZE_CLASS } from './observation';
import { quantityIn, quantityText } from './quantity';

export interface ReadFact extends Span {
  attribute: string;
  value: string;
}

type Pair = [attribute: string, value: string];
const pairs = (attribute: string, ...values: string[]): [string, Pair][] =>
  values.map((value) => [value, [attribute, value]]);

/** Terms that answer a narrower question than the lexicon files them under. */
const REFILED = new Map<string, Pair>([
  ...pairs('calcification', 'calcified', 'noncalcified'),
  ...pairs('interior', 'cavitary', 'necrotic'),
  ...pairs('enhancement', 'enhancing'),
  ...pairs('loculation', 'loculated'),
  ...pairs('zone', 'central', 'peripheral', 'subpleural', 'perifissural'),
  ['fissure', ['zone', 'perifissural']],
  ...pairs('extent', 'subsegmental'),
]);

/** Findings that describe another one, as in "a ground-glass nodule" and "a mass with necrosis". */
export const DESCRIBING = new Map<string, Pair>([
  ['ground glass opacity', ['density', 'ground glass']],
  ['hypodensity', ['density', 'hypodense']],
  ['soft tissue', ['density', 'soft tissue']],
  ['calcification', ['calcification', 'calcified']],
  ['cavity', ['interior', 'cavitary']],
  ['necrosis', ['interior', 'necrotic']],
]);

const COUNTS = ['single', 'two', 'three', 'four', 'five'];

export function pairOf(term: Term): Pair | undefined {
  if (term.kind === 'finding') return DESCRIBING.get(term.name);
  const isOwn = term.kind === 'attribute' && !['position', 'liver segment'].includes(term.attribute);
  return REFILED.get(term.name) ?? (isOwn ? [term.attribute, term.name] : undefined);
}

/** The terms of a piece, where "mildly" counts as "mild". */
export function termsOfPiece(piece: Piece, lexicon: Lexicon): Term[] {
  if (piece.role === 'term') return piece.terms;
  const stem = piece.role === 'filler' ? /^(\w+?)ly(?: |$)/.exec(piece.text)?.[1] : undefined;
  return stem ? lexicon.termsIn(stem).filter(({ kind }) => kind === 'attribute') : [];
}

function countOf(pieces: readonly Piece[], at: number, head: Piece): string | undefined {
  const { text, start } = pieces[at];
  const count =
    text === 'one' ? 'single' : (COUNTS.find((word) => word === text) ?? COUNTS[Number(text) - 1]);
  const between = pieces.slice(at + 1).filter((piece) => piece.start < head.start);
  const isBefore =
    start < head.start && between.every(({ role }) => /^(?:term|word|cue|size|filler|verb)$/.test(role));
  const isOrdinal = /^(?:segments?|series|image|im|grade|type|station)$/.test(pieces[at - 1]?.text ?? '');
  return isBefore && !isOrdinal && /^\w+$/.test(text) && !/^(?:hu|%)$/.test(pieces[at + 1]?.text)
    ? count
    : undefined;
}

/** What the words say of a finding, up to any denial: "not spiculated" gives nothing, and "not calcified" its opposite. */
export function qualifiersOf(pieces: readonly Piece[], head: Piece, lexicon: Lexicon): ReadFact[] {
  const facts: ReadFact[] = [];
  let isDenied = false;
  pieces.forEach((piece, at) => {
    if (piece.role === 'denial') isDenied = true;
    else if (piece.role === 'cue' || (piece.role === 'joint' && piece.value !== 'or')) isDenied = false;
    const next = pieces.at(at + 1);
    const found = termsOfPiece(piece, lexicon).flatMap((term) => {
      const pair = pairOf(term);
      return pair ? [pair] : [];
    });
    const count = countOf(pieces, at, head);
    if (count) found.push([NUMBER, count]);
    if (piece.text === 'segmental') found.push(['extent', 'segmental']);
    for (const [attribute, value] of found) {
      // "Mildly increased" grades a change, and "central necrosis" places the necrosis.
      const isOfAnother =
        (attribute === 'severity' && next?.role === 'cue' && head.role === 'term' && piece.role !== 'term') ||
        (attribute === 'zone' &&
          next !== head &&
          /^(?:necro|cavit|calcif|enhanc|scar)/.test(next?.text ?? ''));
      if (isOfAnother || (isDenied && value !== 'calcified')) continue;
      const meant = isDenied
        ? 'noncalcified'
        : value === 'solid' && /^(?:component|portion|core)/.test(next?.text ?? '')
          ? 'part solid'
          : value;
      facts.push({ attribute, value: meant, start: piece.start, end: piece.end });
    }
  });
  return facts;
}

const SIZE_CLASSES: Record<string, string> = {
  minimal: 'tiny',
  mild: 'small',
  moderate: 'medium',
  severe: 'large',
};

/** "Small" grades an effusion, and sizes a nodule. */
export const forKind = (kind: Kind | undefined, fact: ReadFact): ReadFact =>
  fact.attribute === 'severity' && kind?.asks.includes(SIZE_CLASS)
    ? { ...fact, attribute: SIZE_CLASS, value: SIZE_CLASSES[fact.value] ?? fact.value }
    : fact;

const RANGE_START =
  /(?<![\w.])\d+(?:[.,]\d+)?(?: ?[mc]m)? to $|(?<=between )\d+(?:[.,]\d+)?(?: ?[mc]m)? and $/i;
const BOUND = /(?:<|less than|smaller than|below|under|not exceed(?:ing)?) ?$/i;
const OTHER_MEASURE = /^[-−]?\d+(?:[.,]\d+)?(?:\s?(?:-|to)\s?\d+)?\s?(HU|hounsfield(?: units?)?|mL|cc)\b/i;

/** Sizes, attenuations and volumes. `formerMm` is the size on an earlier scan, which is left out. */
export function measuresOf(pieces: readonly Piece[], text: string, formerMm: number[] | null): ReadFact[] {
  const facts: ReadFact[] = [];
  const add = (attribute: string, start: number, end: number, sign = ''): void => {
    const quantity = quantityIn(text.slice(start, end).replace(' and ', ' to '));
    while ((facts.at(-1)?.end ?? 0) > start) facts.pop();
    if (quantity) facts.push({ attribute, value: sign + quantityText(quantity), start, end });
  };
  // "No change in the 8 mm nodule" denies the change, and leaves the size.
  let isDenied = false;
  for (const piece of pieces) {
    isDenied = isNo(piece) || (isDenied && piece.role !== 'cue' && piece.role !== 'joint');
    if (isDenied) continue;
    const before = text.slice(Math.max(0, piece.start - 24), piece.start);
    if (piece.role === 'size' && piece.sizeMm !== formerMm) {
      const lead = formerMm ? '' : (RANGE_START.exec(before)?.[0] ?? '');
      add(SIZE, piece.start - lead.length, piece.end, BOUND.test(before) ? '< ' : '');
    } else if (/^\d/.test(piece.text) && piece.start >= (facts.at(-1)?.end ?? 0)) {
      const start = piece.start - (/(?<![\w])[-−]$/.test(before) ? 1 : 0);
      const found = OTHER_MEASURE.exec(text.slice(start, start + 40));
      if (found) add(/^h/i.test(found[1]) ? 'attenuation' : 'volume', start, start + found[0].length);
    }
  }
  return facts;
}
