import { describe, expect, it } from 'vitest';
import type { ChangeType } from '../../benchmarks/delta/change-event';
import type { Side } from '../lung-place';
import type { DeltaMedEvent } from '../result';
import { crossCheck, sectionsOf } from './cross-check';

const found = (type: ChangeType, side: Side, diameterMm = 28): DeltaMedEvent => ({
  type,
  side,
  zone: 'upper',
  text: `lung nodule in the ${side} upper zone`,
  confidence: 0.9,
  baseline: null,
  followup: { point: [0, 0, 0], diameterMm },
  locationMm: { baseline: [0, 0, 0], followup: [0, 0, 0] },
});
const report = sectionsOf(
  'Difference Findings: There is a new nodule in the right upper lobe. The mass in the left lower lobe has ' +
    'decreased in size. There is a new right pleural effusion.\nDifference Impression: See above.',
);
const supports = (events: DeltaMedEvent[], outOfScope: string | null = null): string[] =>
  crossCheck(report, { events, outOfScope }).events.map(({ support }) => support);

describe('crossCheck', () => {
  it('tells agreement from a different type, and leaves an effusion unchecked', () => {
    const events = [found('RESOLVED', 'right'), found('NEW', 'right'), found('INCREASED', 'left')];
    expect(report.impression).toBe('See above.');
    expect(supports(events)).toEqual(['agrees', 'differs', 'unchecked']);
    expect(crossCheck(report, { events, outOfScope: null }).unmentioned).toEqual([events[0]]);
  });

  it('never pairs across sides', () => {
    expect(supports([found('NEW', 'left')])).toEqual(['notFound', 'differs', 'unchecked']);
  });

  it('never takes a small nodule for the mass that the report names', () => {
    expect(supports([found('DECREASED', 'left', 7)])).toEqual(['notFound', 'notFound', 'unchecked']);
  });

  it('disputes nothing on a pair that the compact model declined', () => {
    expect(supports([], 'No lungs were found.')).toEqual(['unchecked', 'unchecked', 'unchecked']);
  });
});
