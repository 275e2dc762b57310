import { parseNumber } from '@/lib/domain/parse-number';

export const SIDES = ['right', 'left', 'bilateral', 'midline'] as const;
export type Side = (typeof SIDES)[number];

export type FineBenchAnswer =
  | { type: 'choice'; choice: string }
  | { type: 'location'; side: Side | null; place: string }
  /** As typed, so that a half-written number is saved too. */
  | { type: 'number'; typed: string; unit: string | null }
  | { type: 'notStated' };

const UNIT_FAMILIES = [
  ['mm', 'cm'],
  ['mL', 'cm³', 'mm³'],
];

/** The question's own unit first, then those that measure the same thing. */
export function unitChoices(unit: string): string[] {
  return [...new Set([unit, ...(UNIT_FAMILIES.find((family) => family.includes(unit)) ?? [])])];
}

/** Null for what is not one number, and for "1,200", which is 1.2 to some readers and 1200 to others. */
export function typedNumber(typed: string): number | null {
  return /^\s*[+-]?[1-9]\d{0,2},\d{3}\s*$/.test(typed) ? null : parseNumber(typed);
}

export function isAnswered(answer: FineBenchAnswer | null): boolean {
  if (answer?.type === 'location') return answer.side !== null || answer.place.trim() !== '';
  if (answer?.type === 'number') return typedNumber(answer.typed) !== null;
  return answer !== null;
}

/** As an engine would write it, so that both are marked alike. Null for `[NULL]`. */
export function answerText(answer: FineBenchAnswer): string | null {
  if (answer.type === 'notStated' || !isAnswered(answer)) return null;
  if (answer.type === 'choice') return answer.choice;
  const words =
    answer.type === 'number' ? [String(typedNumber(answer.typed)), answer.unit] : [answer.side, answer.place];
  return words.filter(Boolean).join(' ').trim();
}
