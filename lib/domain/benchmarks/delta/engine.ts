import type { Lexicon } from '@/lib/domain/lexicon/lexicon';

/** What made an output. Outputs of different versions or lexicons should not be compared. */
export interface Engine {
  name: string;
  /** Of the rules, or of a model's prompt. */
  version: string;
  model?: string;
  lexicon: { name: string; version: string };
}

/** Raise a version whenever the same input would give another output. */
export const VERSIONS = { 'built-in-events': '2', 'built-in-synthesis': '2', 'delta-score': '1' };

export const engineOf = (name: keyof typeof VERSIONS, { data }: Lexicon): Engine => ({
  name,
  version: VERSIONS[name],
  lexicon: { name: data.name, version: data.version },
});
