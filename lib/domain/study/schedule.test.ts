import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupBy } from '@/lib/domain/group-by';
import type { Design, Purpose } from './design';
import { planTurns, type KnownTurn, type Situation, type Turn } from './schedule';
import { setupFrom } from './templates';

const range = (n: number, from = 1) => Array.from({ length: n }, (_, i) => from + i);

function situation(
  design: Partial<Design>,
  cases: number,
  readers: number,
  checks: Purpose[] = [],
): Situation {
  return {
    design: { ...setupFrom('deltaValidation', 0, 0).design, ...design },
    cases: [...Array<Purpose>(cases).fill('main'), ...checks].map((purpose, i) => ({
      number: i + 1,
      purpose,
    })),
    readers: range(readers).map((n) => `reader-${n}`),
    turns: [],
    isBarred: () => false,
  };
}

const situations = fc
  .tuple(
    fc.record({
      seed: fc.nat(999_999_999),
      readersPerCase: fc.integer({ min: 1, max: 6 }),
      repeats: fc.nat(6),
    }),
    fc.integer({ min: 1, max: 80 }),
    fc.integer({ min: 1, max: 12 }),
    fc.array(fc.constantFrom<Purpose>('calibration', 'gold', 'planted'), { maxLength: 6 }),
  )
  .map((parts) => situation(...parts));

const mains = <T extends Turn>(turns: T[]) => turns.filter(({ purpose }) => purpose === 'main');
const as =
  (state: KnownTurn['state']) =>
  (turn: Turn): KnownTurn => ({ ...turn, state });

function spread(turns: Turn[], readers: string[]): number {
  const loads = readers.map((one) => mains(turns).filter(({ reader }) => reader === one).length);
  return Math.max(...loads) - Math.min(...loads);
}

function expectOverlap(turns: Turn[], { cases, readers, design }: Situation) {
  const byCase = groupBy(mains(turns), ({ caseNumber }) => caseNumber);
  for (const { number } of cases.filter(({ purpose }) => purpose === 'main')) {
    const seated = (byCase.get(number) ?? []).map(({ reader }) => reader);
    expect([seated.length, new Set(seated).size]).toEqual(
      Array(2).fill(Math.min(design.readersPerCase!, readers.length)),
    );
  }
}

test('a seed reproduces its schedule, in whatever order the cases and readers come', () => {
  fc.assert(
    fc.property(situations, (one) => {
      const reversed = { ...one, cases: one.cases.toReversed(), readers: one.readers.toReversed() };
      expect(planTurns(reversed)).toEqual(planTurns(one));
    }),
  );
});

test('another seed gives another schedule, and each reader has an order of their own', () => {
  const orders = [1, 2].flatMap((seed) => {
    const byReader = groupBy(
      planTurns(situation({ seed, readersPerCase: 5 }, 30, 5)),
      ({ reader }) => reader,
    );
    return [...byReader.values()].map((turns) => turns.map(({ caseNumber }) => caseNumber).join());
  });
  expect(new Set(orders).size).toBe(10);
});

test('each case gets its k different readers, and loads differ by at most one case', () => {
  fc.assert(
    fc.property(situations, (one) => {
      const plan = planTurns(one);
      expectOverlap(plan, one);
      expect(spread(plan, one.readers)).toBeLessThanOrEqual(1);
    }),
    { numRuns: 300 },
  );
});

test('readers who join one by one end with the same balance, and planning again changes nothing', () => {
  fc.assert(
    fc.property(situations, (one) => {
      let plan: Turn[] = [];
      for (const n of range(one.readers.length))
        plan = planTurns({ ...one, readers: one.readers.slice(0, n), turns: plan.map(as('planned')) });
      expectOverlap(plan, one);
      expect(spread(plan, one.readers)).toBeLessThanOrEqual(1);
      expect(planTurns({ ...one, turns: plan.map(as('planned')) })).toEqual(plan);
    }),
  );
});

test('of a reader who leaves, only the unread cases go to others', () => {
  fc.assert(
    fc.property(situations, fc.nat(20), (one, read) => {
      fc.pre(one.readers.length > one.design.readersPerCase!);
      const [leaver, ...readers] = one.readers;
      const before = planTurns(one);
      const theirs = before.filter(({ reader }) => reader === leaver);
      const done = theirs.slice(0, read).map(as('opened'));
      const others = before.filter(({ reader }) => reader !== leaver).map(as('planned'));
      const after = planTurns({
        ...one,
        readers,
        turns: [...done, ...theirs.slice(read).map(as('left')), ...others],
      });
      expectOverlap([...done, ...after], one);
      expect(after.some(({ reader }) => reader === leaver)).toBe(false);
      expect(spread(after, readers)).toBeLessThanOrEqual(1);
    }),
  );
});

test('a barred or skipped case goes to someone else', () => {
  const one = situation({ readersPerCase: 2 }, 12, 3);
  const isBarred = (reader: string, caseNumber: number) => reader === 'reader-1' && caseNumber <= 4;
  const plan = planTurns({ ...one, isBarred });
  expect(plan.filter(({ reader, caseNumber }) => isBarred(reader, caseNumber))).toEqual([]);
  expect(spread(plan, one.readers)).toBe(0);

  const [skipped, ...rest] = planTurns(one);
  const after = planTurns({ ...one, turns: [as('skipped')(skipped), ...rest.map(as('planned'))] });
  expectOverlap(after, one);
  expect(after).not.toContainEqual(skipped);
});

test('every reader gets each check; calibration comes first, and repeats hide among as many new cases', () => {
  fc.assert(
    fc.property(situations, (one) => {
      for (const turns of groupBy(planTurns(one), ({ reader }) => reader).values()) {
        const checks = turns.filter(({ purpose }) => purpose !== 'main' && purpose !== 'repeat');
        expect(checks).toHaveLength(one.cases.filter(({ purpose }) => purpose !== 'main').length);
        expect(turns.every(({ purpose, session }) => (purpose === 'calibration') === (session === 0))).toBe(
          true,
        );
        const repeats = turns.filter(({ purpose }) => purpose === 'repeat');
        expect(turns.filter(({ session }) => session === 2)).toHaveLength(2 * repeats.length);
        if (mains(turns).length >= 2 * one.design.repeats) expect(repeats).toHaveLength(one.design.repeats);
        for (const { caseNumber, session } of repeats)
          expect([mains(turns).find((first) => first.caseNumber === caseNumber)?.session, session]).toEqual([
            1, 2,
          ]);
      }
    }),
  );
});

test('a second session is drawn the same after its plan was dropped for a new version', () => {
  const one = situation({ repeats: 3 }, 20, 2);
  const plan = planTurns(one);
  const closed = plan.filter(({ session }) => session < 2).map(as('closed'));
  expect(planTurns({ ...one, turns: closed })).toEqual(plan.filter(({ session }) => session === 2));
});

test('a reader who is done and gets one more case repeats none a second time', () => {
  const done = planTurns(situation({ repeats: 3 }, 20, 1)).map(as('opened'));
  expect(planTurns({ ...situation({ repeats: 3 }, 21, 1), turns: done })).toMatchObject([
    { caseNumber: 21, purpose: 'main' },
  ]);
});

test('a check is as likely at any place in the order, and every two readers share cases', () => {
  const places = range(2000).map((seed) =>
    planTurns(situation({ seed }, 9, 1, ['gold'])).findIndex(({ purpose }) => purpose === 'gold'),
  );
  const counts = range(10, 0).map((place) => places.filter((one) => one === place).length);
  // 27.88 is the 99.9th percentile of χ² with 9 degrees of freedom.
  expect(counts.reduce((sum, n) => sum + (n - 200) ** 2 / 200, 0)).toBeLessThan(27.88);

  const byCase = groupBy(planTurns(situation({ readersPerCase: 2 }, 60, 4)), ({ caseNumber }) => caseNumber);
  const pairs = groupBy(byCase.values(), (turns) => turns.map(({ reader }) => reader).join());
  expect([...pairs.values()].map((shared) => shared.length)).toEqual(Array(6).fill(10));
});
