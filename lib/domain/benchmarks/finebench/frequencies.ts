import { LOCATION, type Observation } from './observation';
import { quantityIn } from './quantity';

/** How many reports state a finding, an attribute of it, or one value of that. */
export interface Frequency {
  finding: string;
  attribute: string | null;
  /** Of a measurement, its unit. Null for the attribute as a whole. */
  value: string | null;
  reports: number;
}

export const keyOf = (...path: (string | null | undefined)[]): string => path.filter(Boolean).join('\t');

export function frequencyOf(key: string, reports: number): Frequency {
  const [finding, attribute = null, value = null] = key.split('\t');
  return { finding, attribute, value, reports };
}

export const MEASURE_UNITS = ['mm', 'HU', 'mL', '%', '°'];

/** What a report adds to the frequencies, each key once. */
export function keysOf(observations: readonly Observation[]): string[] {
  const keys = observations
    .filter(({ isPresent }) => isPresent)
    .flatMap(({ finding, facts }) => [
      finding,
      ...facts.flatMap(({ attribute, value }) => [
        keyOf(finding, attribute),
        keyOf(finding, attribute, attribute === LOCATION ? null : (quantityIn(value)?.unit ?? value)),
      ]),
    ]);
  return [...new Set(keys)];
}
