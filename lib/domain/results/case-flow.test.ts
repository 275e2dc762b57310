import { expect, it } from 'vitest';
import { EXCLUSIONS, type CaseFlow } from '@/lib/domain/study/design';
import { DEFAULT_PROTOCOL } from '@/lib/domain/study/protocol';
import { caseFlow } from './case-flow';
import { NO_FINDINGS, type Read } from './study-data';
import { View } from './view';

it('accounts for every case, also those read before the freeze or added after it', () => {
  const cases = Array.from({ length: 12 }, (_, at) => ({
    id: `${at}`,
    number: at + 1,
    patient: `${at}`,
    synthetic: false,
    sampled: at < 5,
  }));
  const excluded = { ...Object.fromEntries(EXCLUSIONS.map((reason) => [reason, 0])), notSampled: 4 };
  const flow = {
    cases: 10,
    excluded,
    main: 5,
    calibration: 0,
    gold: 1,
    planted: 0,
    strata: [],
  } as unknown as CaseFlow;
  const reads = [0, 0, 1, 1, 2, 7].map(
    (at) =>
      ({
        case: cases[at],
        role: 'physician',
        purpose: 'main',
        submittedAt: 1,
        withdrawal: null,
        findings: NO_FINDINGS,
      }) as Read,
  );
  const protocols = [{ id: 'p', version: 1, frozenAt: 0, protocol: DEFAULT_PROTOCOL, design: null, flow }];
  const view = new View({ name: '', protocols, readers: [], metrics: [], cases, reads }, {}, 0);

  const stages = caseFlow(view, { total: 25, excluded: [{ label: 'Duplicate', count: 1 }] });
  expect(stages.map(({ count, changes }) => [count, ...changes.map((change) => change.count)])).toEqual([
    [25, 1],
    [24],
    [12, 4, 1, 2],
    [5, 2, -1],
    [4, 2],
    [2],
  ]);
});
