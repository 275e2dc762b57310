import type { LexiconData } from './lexicon-data';

export const SECTION_NAMES = [
  'findings',
  'anatomy',
  'attributes',
  'synonyms',
  'abbreviations',
  'spellings',
  'sides',
  'stopWords',
] as const;
export type SectionName = (typeof SECTION_NAMES)[number];

/** One entry set to a value, or removed with null. Edits can be laid on any version, so two editors' work merges. */
export interface Edit {
  section: SectionName;
  name: string;
  value: unknown;
}

/** A section by its entries' names. A stop word has only its name. */
export const entriesIn = (data: LexiconData, section: SectionName): Map<string, unknown> =>
  new Map(
    section === 'stopWords' ? data.stopWords.map((word) => [word, true]) : Object.entries(data[section]),
  );

/** The result is still to be checked. */
export function withEdits(data: LexiconData, edits: readonly Edit[]): LexiconData {
  const sections = SECTION_NAMES.map((section) => {
    const entries = entriesIn(data, section);
    for (const { name, value } of edits.filter((edit) => edit.section === section)) {
      if (value === null) entries.delete(name);
      else entries.set(name, value);
    }
    return [section, section === 'stopWords' ? [...entries.keys()] : Object.fromEntries(entries)];
  });
  return { ...data, ...Object.fromEntries(sections) };
}

/** The order of an attribute's values matters, and that of a finding's or a site's fields does not. */
function spelt(section: SectionName, value: unknown): string {
  const isFields = (section === 'findings' || section === 'anatomy') && value !== undefined;
  return JSON.stringify(
    isFields ? Object.entries(Object(value)).sort(([a], [b]) => (a < b ? -1 : 1)) : value,
  );
}

/** The edits that turn one lexicon into another. */
export function editsBetween(from: LexiconData, to: LexiconData): Edit[] {
  return SECTION_NAMES.flatMap((section) => {
    const [before, after] = [entriesIn(from, section), entriesIn(to, section)];
    return [...new Set([...before.keys(), ...after.keys()])]
      .filter((name) => spelt(section, before.get(name)) !== spelt(section, after.get(name)))
      .map((name) => ({ section, name, value: after.get(name) ?? null }));
  });
}
