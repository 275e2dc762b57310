import { describe, expect, it } from 'vitest';
import { classify } from './classify';

function verdict(beforeMm: number, afterMm: number, changeScore = 0.95, lesionScore = 0.95) {
  const [baseline, followup] = [beforeMm, afterMm].map((diameterMm) =>
    diameterMm > 0 ? { point: [0, 0, 0] as [number, number, number], diameterMm } : null,
  );
  return classify({ baseline, followup, largestMm: Math.max(beforeMm, afterMm), lesionScore, changeScore });
}

describe('classify', () => {
  it.each([
    [0, 6, 'NEW'],
    [6, 0, 'RESOLVED'],
    [6, 9, 'INCREASED'],
    [9, 6, 'DECREASED'],
    [5, 6.2, 'STABLE'],
    [24, 26, 'STABLE'],
  ])('calls %d mm to %d mm %s', (beforeMm, afterMm, type) => {
    expect(verdict(beforeMm, afterMm)?.type).toBe(type);
  });

  it('drops a speck, a doubtful lesion, and a change that the change head denies', () => {
    expect(verdict(0, 4)).toBeNull();
    expect(verdict(8, 8, 0, 0.6)).toBeNull();
    expect(verdict(0, 8, 0.1)).toBeNull();
  });
});
