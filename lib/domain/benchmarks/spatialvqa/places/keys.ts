import type { Key } from './vocabulary';

/** What is said together, such as "the right upper lobe". */
export type Place = Key[];

export const POSITION_AXES = [
  'side',
  'spread',
  'lobe',
  'level',
  'vertebra',
  'rib',
  'segment',
  'depth',
  'across',
  'centre',
  'course',
  'extent',
] as const;
export type PositionAxis = (typeof POSITION_AXES)[number];
export type Axis = PositionAxis | 'site' | 'alias' | 'usualSide' | 'finding' | 'size' | 'quality' | 'word';

export const axisOf = (key: Key): Axis => key.slice(0, key.indexOf(':')) as Axis;

export const onAxes = (keys: readonly Key[], ...axes: Axis[]): Key[] =>
  keys.filter((key) => axes.includes(axisOf(key)));

export const placeKeys = (keys: readonly Key[]): Key[] => onAxes(keys, ...POSITION_AXES, 'site');

/** Distinct and in order, so that two lists can be compared. */
export const valuesOn = (keys: readonly Key[], axis: Axis): string[] =>
  [...new Set(onAxes(keys, axis).map((key) => key.slice(axis.length + 1)))].sort();

export const isWithin = (part: readonly string[], whole: readonly string[]): boolean =>
  part.every((value) => whole.includes(value));

export const areSame = (a: readonly string[], b: readonly string[]): boolean =>
  isWithin(a, b) && isWithin(b, a);

export const otherSide = (side: string): 'left' | 'right' => (side === 'left' ? 'right' : 'left');

/** Left, right or both. The midline is on neither. */
export const sidesOf = (keys: readonly Key[]): string[] =>
  valuesOn(keys, 'side').filter((side) => side !== 'midline');
