import type { Lexicon, Term } from './lexicon';
import type { Side } from './lexicon-data';

/** What a phrase such as "solid nodule in the RUL" says, in the lexicon's names. */
export interface Description {
  /** The canonical text's distinct words, in order. */
  tokens: string[];
  finding: string | null;
  side: Side | null;
  /** The most exact sites that are named or that the finding implies. */
  sites: string[];
  /** The organs that hold those sites. */
  organs: string[];
  terms: Term[];
}

const distinct = (names: string[]): string[] => [...new Set(names)];
export const namesOf = (terms: readonly Term[], kind: Term['kind']): string[] =>
  terms.filter((term) => term.kind === kind).map(({ name }) => name);
export const valuesOf = ({ terms }: Description, attribute: string): string[] =>
  terms.filter((term) => term.kind === 'attribute' && term.attribute === attribute).map(({ name }) => name);

function sideOf(named: string[]): Side | null {
  const sides = distinct(named);
  if (sides.length === 0) return null;
  return sides.length === 1 && (sides[0] === 'left' || sides[0] === 'right') ? sides[0] : 'bilateral';
}

/** English puts the head of a phrase last, but "lesion" and "enlargement" say less than the word before them. */
function headOf(findings: string[]): string | null {
  return findings.findLast((name) => name !== 'lesion' && name !== 'enlargement') ?? findings.at(-1) ?? null;
}

export function describe(text: string, lexicon: Lexicon): Description {
  const { anatomy, findings } = lexicon.data;
  const terms = lexicon.termsIn(text);
  const finding = headOf(namesOf(terms, 'finding'));
  const implied = namesOf(terms, 'finding').flatMap((name) => findings[name].anatomy ?? []);
  const named = distinct([...namesOf(terms, 'anatomy'), ...implied]);
  const wholes = named.flatMap((site) => lexicon.wholesOf(site).slice(1));
  return {
    tokens: distinct(
      terms
        .map(({ name }) => name)
        .join(' ')
        .toLowerCase()
        .match(/\S+/g) ?? [],
    ),
    finding,
    side: sideOf(namesOf(terms, 'side')) ?? sideOf(named.flatMap((site) => anatomy[site].side ?? [])),
    sites: named.filter((site) => !wholes.includes(site)),
    organs: distinct(named.map((site) => lexicon.organOf(site))),
    terms,
  };
}

/** Bilateral includes each side, and an unstated side conflicts with none. */
export const sidesConflict = (a: Side | null, b: Side | null): boolean =>
  a !== null && b !== null && a !== b && a !== 'bilateral' && b !== 'bilateral';

/** Both lists name something, and nothing is in both. */
export const areDisjoint = (a: readonly string[], b: readonly string[]): boolean =>
  a.length > 0 && b.length > 0 && !a.some((name) => b.includes(name));

/** Twice the shared tokens over all tokens. */
export function tokenF1(a: readonly string[], b: readonly string[]): number {
  const shared = a.filter((token) => b.includes(token)).length;
  return shared === 0 ? 0 : (2 * shared) / (a.length + b.length);
}
