export const LEXICON_FORMAT = 'deltaread-lexicon';
export const LEXICON_FORMAT_VERSION = 1;

export type Side = 'left' | 'right' | 'bilateral';

/** A lexicon as its file holds it. A phrase may offer choices, as in `(lung|pulmonary) (field|)`. */
export interface LexiconData {
  name: string;
  version: string;
  /** Irregular plurals and variants, each with its usual form. */
  spellings: Record<string, string>;
  /** Written out wherever text is shown. */
  abbreviations: Record<string, string>;
  sides: Record<Side, string[]>;
  anatomy: Record<string, { terms?: string[]; partOf?: string; side?: string }>;
  findings: Record<
    string,
    {
      terms?: string[];
      kindOf?: string;
      /** Where it always is. */
      anatomy?: string;
      /** Where it is if a report names no site. */
      usuallyIn?: string;
      /** Findings that another reader may call the same lesion. */
      mayBeCalled?: string[];
    }
  >;
  /** Attribute, then value, then the value's other names. Severities run from least to most. */
  attributes: Record<string, Record<string, string[]>>;
  /** A phrase made of terms, with the words that stand for all of it. */
  synonyms: Record<string, string[]>;
  stopWords: string[];
}
