import { describe, expect, it } from 'vitest';
import { seededRandom } from '../random';
import { fitScaling, scaled } from './calibration';

describe('fitScaling', () => {
  it('recovers the law that the outcomes were drawn from', () => {
    const random = seededRandom(3);
    const outcomes = Array.from({ length: 20_000 }, () => {
      const score = random();
      const odds = Math.E * (score / (1 - score)) ** 0.6;
      return { score, right: random() < odds / (1 + odds) };
    });
    const { slope, intercept } = fitScaling(outcomes);
    expect(slope).toBeCloseTo(0.6, 1);
    expect(intercept).toBeCloseTo(1, 1);
  });

  it('claims no certainty from a few events that were all right', () => {
    const scaling = fitScaling([0.8, 0.9, 0.95, 0.99].map((score) => ({ score, right: true })));
    expect(scaled(scaling, 0.99)).toBeCloseTo(5 / 6, 3);
  });
});
