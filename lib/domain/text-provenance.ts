/** What made a text output. Outputs that differ in any of this should not be compared. */
export interface TextProvenance {
  task: string;
  engine: 'built-in' | 'endpoint';
  /** Of the built-in rules, or of the prompt. */
  version: string;
  /** The administrator's name for the endpoint. */
  endpoint: string | null;
  model: string | null;
  lexicon: { name: string; version: string };
}

export const describeEngine = ({ model, version }: TextProvenance): string =>
  model === null ? `Built-in rules, version ${version}` : `${model}, prompt version ${version}`;
