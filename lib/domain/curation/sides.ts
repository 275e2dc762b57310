export type NamedSide = 'left' | 'right';

/** Here the side is part of a structure's name, or a direction from something else. */
const NOT_A_SIDE =
  /\b(?:left|right)\s+(?:ventric\w+|atri\w+|heart|anterior descending|circumflex|(?:main\s+)?coronary|of)\b/g;
const BOTH = /\b(?:bilateral\w*|bibasa\w+|bibasil\w+|biapical|both|either side|each side)\b/;
const LEFT = /\b(?:left|lul|lll|lingula\w*)\b/;
const RIGHT = /\b(?:right|rul|rml|rll|middle lobe)\b/;

/** The patient's sides that a text speaks of. */
export function sidesIn(text: string): NamedSide[] {
  const plain = text.toLowerCase().replace(NOT_A_SIDE, ' ');
  if (BOTH.test(plain)) return ['left', 'right'];
  return [...(LEFT.test(plain) ? ['left' as const] : []), ...(RIGHT.test(plain) ? ['right' as const] : [])];
}

export const sidesText = (sides: NamedSide[]): string => (sides.length === 2 ? 'both sides' : sides[0]);
