import type { SectionName } from '@/lib/domain/lexicon/edits';

export interface Column {
  key: string;
  label: string;
  hint?: string;
  /** Typed one to a line. */
  isList?: boolean;
  /** The section whose names it takes. */
  linksTo?: SectionName;
}

/** How a section's entries are shown and typed. */
export interface SectionForm {
  title: string;
  noun: string;
  help: string;
  columns: Column[];
  cellsOf(value: unknown): string[];
  valueOf(cells: string[]): unknown;
}

const linesOf = (text: string, separator: string | RegExp = /\n/): string[] =>
  text
    .split(separator)
    .map((line) => line.trim())
    .filter(Boolean);

/** Commas separate phrases too, since no phrase holds one. */
const phrasesOf = (text: string): string[] => linesOf(text, /[\n,]/);

const TERMS: Column = {
  key: 'terms',
  label: 'Other names',
  hint: 'One to a line. (a|b) offers choices. Case, hyphens and regular plurals do not matter.',
  isList: true,
};

type Codec = Pick<SectionForm, 'columns' | 'cellsOf' | 'valueOf'>;

const fields = (columns: Column[]): Codec => ({
  columns,
  cellsOf: (value) =>
    columns.map(({ key }) => [(value as Record<string, string | string[]>)[key] ?? []].flat().join('\n')),
  valueOf: (cells) =>
    Object.fromEntries(
      columns.flatMap(({ key, isList }, at) =>
        cells[at].trim() ? [[key, isList ? phrasesOf(cells[at]) : cells[at].trim()]] : [],
      ),
    ),
});

const list = (column: Column): Codec => ({
  columns: [column],
  cellsOf: (value) => [(value as string[]).join('\n')],
  valueOf: ([cell]) => phrasesOf(cell),
});

const word = (label: string): Codec => ({
  columns: [{ key: 'word', label }],
  cellsOf: (value) => [String(value)],
  valueOf: ([cell]) => cell.trim(),
});

const VALUES: Codec = {
  columns: [
    {
      key: 'values',
      label: 'Values',
      hint: 'One to a line, as “value: other name, other name”. Severities run from least to most.',
      isList: true,
    },
  ],
  cellsOf: (value) => [
    Object.entries(value as Record<string, string[]>)
      .map(([name, others]) => (others.length > 0 ? `${name}: ${others.join(', ')}` : name))
      .join('\n'),
  ],
  valueOf: ([cell]) =>
    Object.fromEntries(
      linesOf(cell).map((line) => {
        const [name, ...others] = line.split(':');
        return [name.trim(), phrasesOf(others.join(':'))];
      }),
    ),
};

export const SECTION_FORMS: Record<SectionName, SectionForm> = {
  findings: {
    title: 'Findings',
    noun: 'finding',
    help: 'What a report can find.',
    ...fields([
      TERMS,
      { key: 'kindOf', label: 'A kind of', linksTo: 'findings' },
      { key: 'anatomy', label: 'Always in', linksTo: 'anatomy' },
      {
        key: 'usuallyIn',
        label: 'Usually in',
        hint: 'Where it is if a report names no site.',
        linksTo: 'anatomy',
      },
      {
        key: 'mayBeCalled',
        label: 'May be called',
        hint: 'Findings that another reader may call the same lesion.',
        isList: true,
      },
    ]),
  },
  anatomy: {
    title: 'Anatomy',
    noun: 'site',
    help: 'A site that is part of nothing is an organ.',
    ...fields([
      TERMS,
      { key: 'partOf', label: 'Part of', linksTo: 'anatomy' },
      { key: 'side', label: 'Side', hint: 'Left or right, for a site that has only one.', linksTo: 'sides' },
    ]),
  },
  attributes: { title: 'Attributes', noun: 'attribute', help: 'How findings are described.', ...VALUES },
  synonyms: {
    title: 'Synonyms',
    noun: 'phrase',
    help: 'A phrase made of several terms, with the words that stand for all of it.',
    ...list(TERMS),
  },
  abbreviations: {
    title: 'Abbreviations',
    noun: 'abbreviation',
    help: 'Written out wherever they occur.',
    ...word('Stands for'),
  },
  spellings: {
    title: 'Spellings',
    noun: 'spelling',
    help: 'Irregular plurals and variants.',
    ...word('Usual form'),
  },
  sides: { title: 'Sides', noun: 'side', help: 'The words for left, right and both.', ...list(TERMS) },
  stopWords: {
    title: 'Stop words',
    noun: 'stop word',
    help: 'Ignored when two events are compared.',
    columns: [],
    cellsOf: () => [],
    valueOf: () => true,
  },
};
