import type { FineBenchAnswerType } from './question';

export interface SchemaAttribute {
  name: string;
  type: FineBenchAnswerType;
  /** The extracted attributes that it gathers. */
  from: string[];
  /** The choices. Where two attributes gather the same one, these say which values go to which. */
  values: string[];
  unit: string | null;
  /** What annotators agreed that it means. */
  comment: string;
}

export interface SchemaFinding {
  /** A merged finding is named by its members, joined by " or ", so that its questions can be answered without the schema. */
  name: string;
  attributes: SchemaAttribute[];
  comment: string;
}

/** Which findings are asked about, and which of their attributes. */
export interface FineSchema {
  findings: SchemaFinding[];
}

export const membersOf = (finding: string): string[] => finding.split(' or ');

export const findingFor = ({ findings }: FineSchema, observed: string): SchemaFinding | undefined =>
  findings.find(({ name }) => name === observed || membersOf(name).includes(observed));

/** A choice takes only the values that it lists. */
export function attributeFor(
  { attributes }: SchemaFinding,
  fact: { attribute: string; value: string },
): SchemaAttribute | undefined {
  const gathering = attributes.filter(({ from }) => from.includes(fact.attribute));
  return gathering.find(({ type, values }) => type !== 'choice' || values.includes(fact.value));
}

/** The two halves of a location that has been split. */
export const SIDE = 'side';
export const SITE = 'site';
export const SIDE_VALUES = ['right', 'left', 'bilateral'];
