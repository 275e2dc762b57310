import { expect, it } from 'vitest';
import { planStudy, simulateWidths, type PlanRequest } from './planning';

const REQUEST: PlanRequest = {
  scale: 'nominal',
  shares: [1, 1],
  readersPerCase: 2,
  agreement: 0.6,
  width: 0.2,
  seed: 1,
};

it('agrees with the closed form for kappa on an even split, 4z²(1 − κ²) / w²', () => {
  const plan = planStudy(REQUEST);
  expect(plan.typicalCases / ((4 * 1.96 ** 2 * (1 - 0.6 ** 2)) / 0.2 ** 2)).toBeCloseTo(1, 1);
  expect(planStudy(REQUEST)).toEqual(plan);

  const fresh = simulateWidths({ ...REQUEST, seed: 99 }, plan.assuredCases);
  expect(fresh.filter((width) => width <= 0.2).length / fresh.length).toBeGreaterThan(0.7);
});

it("agrees with Bonett's formula for an ICC", () => {
  const [k, icc, width] = [3, 0.8, 0.15];
  const bonett = (8 * 1.96 ** 2 * (1 - icc) ** 2 * (1 + (k - 1) * icc) ** 2) / (k * (k - 1) * width ** 2) + 1;
  const { typicalCases } = planStudy({
    ...REQUEST,
    scale: 'interval',
    readersPerCase: k,
    agreement: icc,
    width,
  });
  expect(Math.abs(typicalCases / bonett - 1)).toBeLessThan(0.1);
});

it('asks for far more cases where one answer is rare', () => {
  expect(planStudy({ ...REQUEST, shares: [95, 5] }).typicalCases).toBeGreaterThan(1000);
});
