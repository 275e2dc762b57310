import type { Lexicon, Term } from '@/lib/domain/lexicon/lexicon';
import type { Span, Word } from '@/lib/domain/lexicon/words';
import {
  FILLER,
  GRAMMAR,
  KEYS_OF_TERM,
  PLACE_WORDS,
  RELATIONS,
  type Key,
  type Relation,
  type Role,
} from './vocabulary';

type Meaning = { role: Role } | { role: 'relation'; relation: Relation } | { role: 'keys'; keys: Key[] };

/** A word or phrase, with what it says of a place or does in the sentence. */
export type Mark = Meaning & Span;

const PHRASES = [
  ...Object.entries(RELATIONS).map(([relation, pattern]) => ({
    pattern,
    meaning: { role: 'relation', relation } as Meaning,
  })),
  // Neither names a side: "right above the carina", "both the aorta and its branches".
  ...[
    '(?<!the )right(?= (?:above|below|behind|beneath|under|next|beside|in front))',
    'both(?= the (?:\\w+ ){1,3}and| (?!lung |hemithorax )(?:\\w+ )?\\w*[^s ] and)',
  ].map((pattern) => ({ pattern, meaning: { role: 'keys', keys: [] } as Meaning })),
  ...PLACE_WORDS.map(([pattern, keys]) => ({ pattern, meaning: { role: 'keys', keys } as Meaning })),
  ...Object.entries(GRAMMAR).map(([role, pattern]) => ({ pattern, meaning: { role } as Meaning })),
].map(({ pattern, meaning }) => ({
  meaning,
  expression: new RegExp(`(?:${pattern.replace(/\n\s*/g, '')})(?= |$)`, 'y'),
}));

/** Most words open no phrase, and one expression tells that far sooner than all of them in turn. */
const ANY_PHRASE = new RegExp(PHRASES.map(({ expression }) => expression.source).join('|'), 'y');

const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'.split(
  ' ',
);
const ORDINAL = new RegExp(String.raw`^(?:(\d{1,2})(?:st|nd|rd|th)|(${ORDINALS.join('|')}))$`);
const LEVEL = '(?:upper|middle|lower)';
const SHARES_LOBE = new RegExp(
  String.raw`\b${LEVEL}(?=(?:(?:,|,? and|,? or) (?:the |right |left |both )*${LEVEL}|[/-]${LEVEL})+ lobes?\b)`,
  'gi',
);

/** Writes out what English leaves unsaid, as in "upper and lower lobes" and "isn't". */
export const spelledOut = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/\bcan['’]?t\b/gi, 'cannot')
    .replace(/n['’]t\b/gi, ' not')
    .replace(SHARES_LOBE, '$& lobe')
    .replace(/\b(segments? \w{1,4})(?:,| and| or|\/|-) ?(?=(?:[1-8]|[IV]{1,4})[ab]?\b)/g, '$1 and segment ')
    .replace(/\b([CTL])(\d{1,2}) ?[-–/] ?(?=\d{1,2}\b)/g, '$1$2-$1')
    .replace(/(?<![\d.])[.!](?= |$)|(?<=\d)\.(?= \p{Lu}|$)/gu, ';');

function keysOfTerm(term: Term, written: string, lexicon: Lexicon): Key[] {
  const { name } = term;
  const own = Object.hasOwn(KEYS_OF_TERM, name) ? KEYS_OF_TERM[name] : null;
  if (term.kind === 'side') return [`side:${name}`];
  if (term.kind === 'finding') return [`finding:${name}`];
  if (term.kind === 'anatomy') {
    const { side } = lexicon.data.anatomy[name];
    // The lexicon has one name for the hepatic and the splenic flexure, so the words that were used are kept too.
    const alias: Key[] = written.includes(name) ? [] : [`alias:${name}=${written}`];
    return [`site:${name}`, ...alias, ...(own ?? []), ...(side ? [`usualSide:${side}` as const] : [])];
  }
  if (term.kind === 'attribute' && term.attribute === 'liver segment')
    return [`segment:${name}`, 'site:liver'];
  if (own || FILLER.has(name)) return own ?? [];
  return [term.kind === 'attribute' ? `quality:${name}` : `word:${name}`];
}

function keysOfWord({ text, sizeMm }: Word, line: string, lexicon: Lexicon): Key[] {
  if (sizeMm) return [`size:${sizeMm.join('x')}`];
  const [, digits, word] = (ORDINAL.test(text) && /\bribs?\b/.test(line) && ORDINAL.exec(text)) || [];
  if (digits || word) return [`rib:${digits ?? ORDINALS.indexOf(word) + 1}`];
  const key = lexicon.keyOf(text);
  return FILLER.has(key) || FILLER.has(text) ? [] : [`word:${key}`];
}

function phraseAt(line: string, column: number): { meaning: Meaning; length: number } | null {
  ANY_PHRASE.lastIndex = column;
  if (!ANY_PHRASE.test(line)) return null;
  for (const { meaning, expression } of PHRASES) {
    expression.lastIndex = column;
    if (expression.test(line))
      return { meaning, length: line.slice(column, expression.lastIndex).split(' ').length };
  }
  return null;
}

/** Takes text that has been `spelledOut`. */
export function marksIn(text: string, lexicon: Lexicon): Mark[] {
  const words = lexicon.wordsIn(text);
  const line = words.map(({ text: word, sizeMm }) => (sizeMm ? '#' : word)).join(' ');
  const marks: Mark[] = [];
  for (let at = 0, column = 0; at < words.length;) {
    const { start, end } = words[at];
    const [phrase, term] = [phraseAt(line, column), lexicon.match(words, at)];
    const vertebra = /^(?:C[1-7]|(?:Th?|D)(?:1[0-2]|[1-9])|L[1-5])$/i.test(text.slice(start, end));
    let [meaning, length] = [phrase?.meaning, phrase?.length ?? 1];
    if (vertebra) {
      length = words.filter((word) => word.start === start).length;
      const level = text.slice(start, end).toUpperCase().replace(/TH|D/, 'T');
      meaning = { role: 'keys', keys: [`vertebra:${level}`] };
    } else if (term && phrase?.meaning.role !== 'relation' && term.length > (phrase?.length ?? 0)) {
      length = term.length;
      const written = words.slice(at, at + length).map((word) => lexicon.keyOf(word.text));
      meaning = {
        role: 'keys',
        keys: term.terms.flatMap((one) => keysOfTerm(one, written.join(' '), lexicon)),
      };
    }
    meaning ??= { role: 'keys', keys: keysOfWord(words[at], line, lexicon) };
    marks.push({ ...meaning, start, end: words[at + length - 1].end });
    for (const stop = at + length; at < stop; at++)
      column += (words[at].sizeMm ? 1 : words[at].text.length) + 1;
  }
  return marks;
}
