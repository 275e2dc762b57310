import type { Vec3 } from '../imaging/vector';

/** For each LPS axis, the letter of its negative and of its positive end. */
const LETTERS = ['RL', 'AP', 'IS'];

/** The side of the patient that a direction points to. */
export function orientationLetter(direction: Vec3): string {
  const sizes = direction.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  return LETTERS[axis][Number(direction[axis] > 0)];
}
