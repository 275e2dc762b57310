import type { ReportSpan } from '../delta/reading/statements';

/** The attribute and value of a (finding, attribute, value) triple. */
export interface Fact {
  attribute: string;
  value: string;
  /** The words that state it. Null where a language model's quotation is not in the report. */
  span: ReportSpan | null;
}

/** What a report says of one finding in one place. No schema has been applied to it. */
export interface Observation {
  finding: string;
  /** False where the report denies it. */
  isPresent: boolean;
  isHedged: boolean;
  /** The report names it in the plural. */
  isPlural: boolean;
  /** The words that name it. */
  span: ReportSpan | null;
  /** The sentences that state it. */
  context: ReportSpan | null;
  facts: Fact[];
}

export const EXISTENCE = 'existence';
/** The attribute of the one question that a report without findings gets. */
export const NORMAL = 'normal report';
export const LOCATION = 'location';
export const SIZE = 'size';
/** A size in words, such as "tiny". */
export const SIZE_CLASS = 'size class';
export const NUMBER = 'number';

export const factsOn = ({ facts }: Observation, attribute: string): Fact[] =>
  facts.filter((fact) => fact.attribute === attribute);

const addsNothingTo = (earlier: Observation, later: Observation): boolean =>
  earlier.finding === later.finding &&
  earlier.isPresent === later.isPresent &&
  earlier.isHedged === later.isHedged &&
  later.facts.every(({ attribute, value }) =>
    factsOn(earlier, attribute).some((fact) => fact.value === value),
  );

/** An impression that only repeats a finding would read as a second lesion. */
export const withoutRepeats = (observations: Observation[]): Observation[] =>
  observations.filter(
    (later, at) =>
      later.context?.section !== 'impression' ||
      !observations.slice(0, at).some((earlier) => addsNothingTo(earlier, later)),
  );
