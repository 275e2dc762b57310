import type { LesionMatch, Measurements } from '@/lib/domain/masks/measurements';
import type { Subtype } from '../subtypes';
import type { Probe, Threshold } from './probe';

/** What decides which questions a scan can be asked. Their answers come from the tools. */
export interface Facts {
  measured: Measurements;
  /** For questions of change, where `measured` is the follow-up. */
  earlier: { measured: Measurements; matches: LesionMatch[] } | null;
  /** For a threshold that the question itself states, or that says whether it is asked. */
  threshold: Threshold;
}

export interface NumberAnswer {
  value: number;
  decimals: number;
  /** How wrong options are spread: by ratio, by whole numbers, or by steps of this size. */
  spread: 'ratio' | 'count' | number;
  range?: [low: number, high: number];
}

export type Solution = { reasoning: string } & (
  { number: NumberAnswer } | { answer: string; among: readonly string[] }
);

/** One question. */
export interface Asking {
  /** Tells it from the others of its subtype. */
  subject: string;
  question: string;
  organs: string[];
  lesion?: string;
  /** Null where the rule gives no sound answer. */
  solve(probe: Probe): Solution | null;
}

export type Program = (facts: Facts) => Asking[];
export type Programs = Partial<Record<Subtype, Program>>;

export const yesOrNo = (isYes: boolean, reasoning: string): Solution => ({
  answer: isYes ? 'Yes' : 'No',
  among: ['Yes', 'No'],
  reasoning,
});

/** The option at a place, or the first whose condition holds, and the last if none does. */
export const oneOf = (among: readonly string[], which: number | boolean[], reasoning: string): Solution => ({
  answer: among[typeof which === 'number' ? which : [...which, true].indexOf(true)],
  among,
  reasoning,
});

export const amount = (
  value: number,
  decimals: number,
  reasoning: string,
  spread: NumberAnswer['spread'] = 'ratio',
  range?: NumberAnswer['range'],
): Solution => ({ number: { value, decimals, spread, range }, reasoning });

export const count = (value: number, reasoning: string): Solution => amount(value, 0, reasoning, 'count');

/** Free of the error that binary arithmetic adds, so that a value on a threshold is on it. */
export const exact = (value: number): number => Number(value.toPrecision(12));
export const shown = (value: number): number => Number(value.toFixed(2)) + 0;

export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);
export const listed = (parts: string[], word = 'and'): string =>
  parts.length < 2 ? parts.join('') : `${parts.slice(0, -1).join(', ')} ${word} ${parts.at(-1)}`;

export const pairsOf = <Thing>(things: readonly Thing[]): [Thing, Thing][] =>
  things.flatMap((first, place) => things.slice(place + 1).map((second): [Thing, Thing] => [first, second]));

export const SAME = 'About the same';

/** The place of the larger of two volumes, or 2 where they differ by at most a share of it. */
export const largerOf = (a: number, b: number, samePercent: number): number =>
  exact(100 * Math.abs(a - b)) <= exact(samePercent * Math.max(a, b)) ? 2 : Number(b > a);
