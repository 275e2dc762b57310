import type { LexiconData } from './lexicon-data';
import builtIn from './lexicon.json';
import { readingsOf, singular, splitWords, type Word } from './words';

export type Term =
  | { kind: 'finding' | 'anatomy' | 'side' | 'other'; name: string }
  | { kind: 'attribute'; name: string; attribute: string };

interface Node {
  next: Map<string, Node>;
  terms?: Term[];
}

/** Every term of a lexicon, with all the phrases that name it. */
export function entriesOf(data: LexiconData): { term: Term; phrases: string[] }[] {
  const entry = (term: Term, others: string[] = []) => ({
    term,
    phrases: [term.name, ...others].flatMap(readingsOf),
  });
  return [
    ...Object.entries(data.sides).map(([name, terms]) => entry({ kind: 'side', name }, terms)),
    ...Object.entries(data.attributes).flatMap(([attribute, values]) =>
      Object.entries(values).map(([name, terms]) => entry({ kind: 'attribute', name, attribute }, terms)),
    ),
    ...Object.entries(data.anatomy).map(([name, { terms }]) => entry({ kind: 'anatomy', name }, terms)),
    ...Object.entries(data.findings).map(([name, { terms }]) => entry({ kind: 'finding', name }, terms)),
  ];
}

/** Finds clinical terms in text. */
export class Lexicon {
  private readonly root: Node = { next: new Map() };
  private readonly spellings: Map<string, string>;
  private readonly abbreviations = new Map<string, string[]>();
  private readonly stopWords: Set<string>;

  constructor(readonly data: LexiconData) {
    this.spellings = new Map(
      Object.entries(data.spellings).map(([a, b]) => [a.toLowerCase(), b.toLowerCase()]),
    );
    this.stopWords = new Set(data.stopWords.map((word) => this.keyOf(word.toLowerCase())));
    for (const [short, full] of Object.entries(data.abbreviations)) {
      const words = splitWords(full).map(({ text }) => text);
      for (const reading of readingsOf(`${short}(s|)`)) this.abbreviations.set(reading.toLowerCase(), words);
    }
    for (const { term, phrases } of entriesOf(data)) for (const phrase of phrases) this.add(phrase, [term]);
    const synonyms = Object.entries(data.synonyms).map(([meaning, phrases]) => ({
      terms: this.termsIn(meaning),
      phrases: phrases.flatMap(readingsOf),
    }));
    for (const { terms, phrases } of synonyms) for (const phrase of phrases) this.add(phrase, terms);
  }

  private add(phrase: string, terms: Term[]): void {
    let node = this.root;
    for (const { text } of this.wordsIn(phrase)) {
      const next = node.next.get(this.keyOf(text)) ?? { next: new Map() };
      node.next.set(this.keyOf(text), next);
      node = next;
    }
    node.terms = terms;
  }

  /** A lower-case word in the singular and in its usual spelling. */
  keyOf(word: string): string {
    const one = singular(word);
    return this.spellings.get(word) ?? this.spellings.get(one) ?? one;
  }

  /** The words of an abbreviation all have its span. */
  wordsIn(text: string, offset = 0): Word[] {
    const words: Word[] = [];
    for (const word of splitWords(text, offset)) {
      const full = this.abbreviations.get(word.text);
      if (full) words.push(...full.map((part) => ({ ...word, text: part })));
      else words.push(word);
    }
    return words;
  }

  /** The longest phrase that starts at this word. */
  match(words: readonly Word[], at: number): { terms: Term[]; length: number } | null {
    let found = null;
    let node: Node | undefined = this.root;
    for (let end = at; node && end < words.length; end++) {
      node = node.next.get(this.keyOf(words[end].text));
      if (node?.terms) found = { terms: node.terms, length: end - at + 1 };
    }
    return found;
  }

  /** In order, without stop words and measurements. A word outside the lexicon is a term of the kind `other`. */
  termsIn(text: string): Term[] {
    const words = this.wordsIn(text);
    const terms: Term[] = [];
    for (let at = 0; at < words.length;) {
      const found = this.match(words, at);
      const name = this.keyOf(words[at].text);
      if (found) terms.push(...found.terms);
      else if (!words[at].sizeMm && /[\p{L}\p{N}]/u.test(name) && !this.stopWords.has(name)) {
        terms.push({ kind: 'other', name });
      }
      at += found?.length ?? 1;
    }
    return terms;
  }

  /** The site, then what it is part of, up to the organ. */
  wholesOf(site: string): string[] {
    const whole = this.data.anatomy[site].partOf;
    return whole ? [site, ...this.wholesOf(whole)] : [site];
  }

  organOf(site: string): string {
    return this.wholesOf(site).at(-1) ?? site;
  }

  /** The finding, then the broader findings that it is a kind of. */
  kindsOf(finding: string): string[] {
    const broader = this.data.findings[finding]?.kindOf;
    return broader ? [finding, ...this.kindsOf(broader)] : [finding];
  }
}

let compiled: Lexicon | undefined;
export const builtInLexicon = (): Lexicon => (compiled ??= new Lexicon(builtIn));
