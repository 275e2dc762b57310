import type { Random } from '@/lib/domain/random';
import { inOrderOf } from '@/lib/domain/study/draw';
import type { NumberAnswer, Solution } from './program';

const OPTIONS = 4;

export function numberText({ value, decimals, spread }: NumberAnswer): string {
  // A small volume or share keeps two digits, so that it is not asked to the nearest zero.
  const needed = spread === 'ratio' && value > 0 ? 1 - Math.floor(Math.log10(value)) : 0;
  const places = Math.min(8, Math.max(decimals, needed));
  return (Number(value.toFixed(places)) + 0).toFixed(places);
}

/**
 * Three wrong numbers. All four stand on a ladder on which the right one is as likely on any rung that its range
 * allows, and whose gaps are drawn alike, so that neither the middle nor the odd one out is a better guess.
 */
function wrongNumbers(number: NumberAnswer, random: Random): string[] {
  const { value, spread } = number;
  const [low, high] = number.range ?? [spread === 'count' ? 0 : -Infinity, Infinity];
  const gap = (): number =>
    spread === 'count'
      ? Math.max(1, Math.round(0.15 * value))
      : (spread === 'ratio' ? 0.22 : spread) * (1 + 0.5 * random());
  const places = numberText(number).split('.').at(1)?.length ?? 0;
  const rungs = (direction: number): string[] => {
    let distance = 0;
    return Array.from({ length: OPTIONS - 1 }, () => {
      distance += direction * gap();
      return spread === 'ratio' ? value * Math.exp(distance) : value + distance;
    })
      .filter((rung) => rung >= low && rung <= high)
      .map((rung) => (Number(rung.toFixed(places)) + 0).toFixed(places));
  };
  const [below, above] = [rungs(-1), rungs(1)];
  const fewest = Math.max(0, OPTIONS - 1 - above.length);
  const lower = Math.min(below.length, fewest + Math.floor(random() * (below.length - fewest + 1)));
  return [...below.slice(0, lower), ...above.slice(0, OPTIONS - 1 - lower)];
}

/** The answer, and up to three wrong ones in a drawn order. */
export function answersOf(solution: Solution, random: Random): { answer: string; wrong: string[] } {
  const answer = 'number' in solution ? numberText(solution.number) : solution.answer;
  const offered = 'number' in solution ? wrongNumbers(solution.number, random) : solution.among;
  const wrong = [...new Set(offered)].filter((option) => option !== answer);
  return { answer, wrong: inOrderOf(wrong, random).slice(0, OPTIONS - 1) };
}

/** Deals the right answer's place: of each n questions with n options, one has it at each letter. */
export function dealer(random: Random): (optionCount: number) => number {
  const decks = new Map<number, number[]>();
  return (optionCount) => {
    const left = decks.get(optionCount) ?? [];
    const [place, ...rest] = left.length > 0 ? left : inOrderOf([...Array(optionCount).keys()], random);
    decks.set(optionCount, rest);
    return place;
  };
}
