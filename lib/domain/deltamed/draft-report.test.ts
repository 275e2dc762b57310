import { describe, expect, it } from 'vitest';
import type { ChangeType } from '../benchmarks/delta/change-event';
import type { Vec3 } from '../imaging/vector';
import { draftReport, eventText } from './draft-report';
import type { DeltaMedEvent } from './result';

const point: Vec3 = [0, 0, 0];
const NO_CAVEATS = { notAssessable: { lungFraction: 0, lesions: [] }, unmeasured: 0, fairAlignment: false };
const event = (type: ChangeType, beforeMm: number, afterMm: number): DeltaMedEvent => ({
  type,
  text: 'nodule in the left lung',
  side: 'left',
  zone: null,
  confidence: 1,
  baseline: beforeMm ? { point, diameterMm: beforeMm } : null,
  followup: afterMm ? { point, diameterMm: afterMm } : null,
  locationMm: { baseline: point, followup: point },
});

describe('draftReport', () => {
  it('puts unchanged findings first, and ends with what was looked for', () => {
    const events = [event('INCREASED', 6.4, 11.6), event('RESOLVED', 7, 0), event('STABLE', 9, 9)];
    expect(draftReport(events, NO_CAVEATS).findings).toBe(
      'The 9 mm nodule in the left lung is stable. ' +
        'The nodule in the left lung has increased from 6 mm to 12 mm. ' +
        'The 7 mm nodule in the left lung has resolved. ' +
        'Only lung nodules and masses of about 5 to 50 mm were looked for; nothing else was assessed.',
    );
  });

  it('counts masses apart from nodules', () => {
    const events = [{ ...event('NEW', 0, 41), text: 'lung mass' }, event('NEW', 0, 7), event('NEW', 0, 9)];
    expect(draftReport(events, NO_CAVEATS).impression).toContain('1 new lung mass and 2 new lung nodules.');
  });

  it('keeps the impression to between two and four sentences', () => {
    const caveats = {
      notAssessable: { lungFraction: 0.4, lesions: [event('NEW', 0, 8)] },
      unmeasured: 9,
      fairAlignment: true,
    };
    const longest = draftReport([event('STABLE', 9, 9)], caveats);
    expect(longest.impression.split('. ')).toHaveLength(4);
    expect(longest.findings).toMatch(/40%.* A possible nodule.* 9 were left out.* only fair/);
    expect(draftReport([], NO_CAVEATS).impression.split('. ')).toHaveLength(2);
  });

  it('names in the impression all that it could not assess', () => {
    const lesions = [event('NEW', 0, 8), { ...event('NEW', 0, 35), text: 'lung mass' }];
    expect(
      draftReport([], { ...NO_CAVEATS, notAssessable: { lungFraction: 0.4, lesions } }).impression,
    ).toContain(
      'About 40% of the lung, 1 possible lung mass, and 1 possible lung nodule are not assessable.',
    );
  });
});

describe('eventText', () => {
  it('leaves out what is unknown', () => {
    expect(eventText({ side: 'right', zone: null }, 8)).toBe('nodule in the right lung');
    expect(eventText({ side: null, zone: 'upper' }, 8)).toBe('lung nodule in the upper zone');
    expect(eventText({ side: null, zone: null }, 35)).toBe('lung mass');
  });
});
