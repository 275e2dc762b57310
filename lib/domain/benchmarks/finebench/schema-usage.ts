import { groupBy } from '@/lib/domain/group-by';
import { keyOf, type Frequency } from './frequencies';
import { LOCATION } from './observation';
import {
  attributeFor,
  findingFor,
  type FineSchema,
  type SchemaAttribute,
  type SchemaFinding,
} from './schema';

/** Counts of reports. Those of merged findings, attributes and values are added up. */
export interface AttributeUsage {
  name: string;
  /** Null for one that was extracted and is not asked about. */
  asked: SchemaAttribute | null;
  reports: number;
  values: { value: string; reports: number }[];
  /** Of the frequencies that it gathers, by which examples are found. */
  keys: string[];
}

export interface FindingUsage {
  name: string;
  asked: SchemaFinding | null;
  reports: number;
  attributes: AttributeUsage[];
  keys: string[];
}

const total = (rows: readonly Frequency[]): number => rows.reduce((sum, { reports }) => sum + reports, 0);
const keysIn = (rows: readonly Frequency[]): string[] =>
  rows.map(({ finding, attribute, value }) => keyOf(finding, attribute, value));
const byFrequency = <Row extends { reports: number }>(rows: Row[]): Row[] =>
  rows.sort((a, b) => b.reports - a.reports);

function attributeUsage(
  name: string,
  asked: SchemaAttribute | null,
  rows: Frequency[],
  all: Frequency[],
): AttributeUsage {
  const values = [...groupBy(rows, ({ value }) => value)].flatMap(([value, own]) =>
    value === null ? [] : { value, reports: total(own) },
  );
  // A report with two values of one attribute is still one report.
  const reports = [...groupBy(rows, ({ finding, attribute }) => keyOf(finding, attribute))].reduce(
    (sum, [key, own]) => sum + Math.min(total(own), total(all.filter((row) => keysIn([row])[0] === key))),
    0,
  );
  return { name, asked, reports, values: byFrequency(values), keys: keysIn(rows) };
}

function findingUsage(name: string, asked: SchemaFinding | null, all: Frequency[]): FindingUsage {
  const whole = all.filter(({ attribute }) => attribute === null);
  const facts = all.filter(({ attribute, value }) => value !== null || attribute === LOCATION);
  const takes = (attribute: SchemaAttribute, row: Frequency): boolean =>
    row.attribute === LOCATION
      ? attribute.from.includes(LOCATION)
      : asked !== null &&
        attributeFor(asked, { attribute: row.attribute ?? '', value: row.value ?? '' }) === attribute;
  const listed = asked?.attributes ?? [];
  const others = facts.filter((row) => !listed.some((attribute) => takes(attribute, row)));
  return {
    name,
    asked,
    reports: total(whole),
    keys: keysIn(whole),
    attributes: [
      ...byFrequency(
        listed.map((one) =>
          attributeUsage(
            one.name,
            one,
            facts.filter((row) => takes(one, row)),
            all,
          ),
        ),
      ),
      ...byFrequency(
        [...groupBy(others, ({ attribute }) => attribute ?? '')].map(([other, rows]) =>
          attributeUsage(other, null, rows, all),
        ),
      ),
    ],
  };
}

/** The schema beside what was extracted, the commonest first, with whatever it does not ask about. */
export function usageOf(schema: FineSchema, frequencies: readonly Frequency[]): FindingUsage[] {
  const rows = groupBy(frequencies, ({ finding }) => findingFor(schema, finding) ?? finding);
  return byFrequency([
    ...schema.findings.map((finding) => findingUsage(finding.name, finding, rows.get(finding) ?? [])),
    ...[...rows].flatMap(([finding, own]) =>
      typeof finding === 'string' ? findingUsage(finding, null, own) : [],
    ),
  ]);
}
