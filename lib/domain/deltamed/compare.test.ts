import { beforeAll, describe, expect, it } from 'vitest';
import { chestPhantom, thresholdModel } from '@/lib/testing/deltamed-phantom';
import { plantLesions } from '@/lib/testing/plant-lesion';
import { add, distance, scale, subtract, type Vec3 } from '../imaging/vector';
import { TIMEPOINTS, type Timepoint } from '../imaging/volume';
import { fieldOf } from '../registration/displacement-field';
import { translationRegistration } from '../registration/registration';
import { compareScans } from './compare';
import { voxelAt } from './regions';
import type { DeltaMedResult } from './result';
import { respaced } from './sampling';

/** Far from zero, so that the sign of x says nothing about the side. */
const OFFSETS: Record<Timepoint, Vec3> = { baseline: [300, 20, -900], followup: [-250, -41, 133] };
const registration = translationRegistration(subtract(OFFSETS.followup, OFFSETS.baseline));

const LESIONS = [
  { type: 'NEW', at: [-40, 0, 45], baseline: 0, followup: 10, place: 'right upper' },
  { type: 'RESOLVED', at: [60, 10, -55], baseline: 9, followup: 0, place: 'left lower' },
  { type: 'INCREASED', at: [-55, -10, -5], baseline: 8, followup: 14, place: 'right middle' },
  { type: 'DECREASED', at: [50, 0, 0], baseline: 15, followup: 10, place: 'left middle' },
  { type: 'STABLE', at: [-60, 15, -55], baseline: 11, followup: 11, place: 'right lower' },
].map((lesion) => ({ ...lesion, at: lesion.at as Vec3 }));

function scan(timepoint: Timepoint, lesions = LESIONS, toMm?: Vec3) {
  const present = lesions.filter((lesion) => lesion[timepoint] > 0);
  return plantLesions(
    chestPhantom({ offsetMm: OFFSETS[timepoint], toMm }),
    present.map((lesion) => ({
      centreMm: add(lesion.at, OFFSETS[timepoint]),
      diameterMm: lesion[timepoint],
    })),
  );
}
const pair = { baseline: scan('baseline'), followup: scan('followup'), registration };

describe('a pair with one lesion of each type', () => {
  let result: DeltaMedResult;
  const fractions: number[] = [];
  beforeAll(async () => {
    result = await compareScans(thresholdModel, pair, ({ fraction }) => fractions.push(fraction));
  });

  it.each(LESIONS)('gives the $type one its place and size in each scan', (lesion) => {
    const [event, ...others] = result.events.filter(({ type }) => type === lesion.type);
    expect(others).toEqual([]);
    expect(event.text).toBe(`lung nodule in the ${lesion.place} zone`);
    expect(`${event.side} ${event.zone}`).toBe(lesion.place);
    for (const timepoint of TIMEPOINTS) {
      const truthMm = add(lesion.at, OFFSETS[timepoint]);
      expect(distance(event.locationMm[timepoint], truthMm)).toBeLessThan(1);
      expect(Math.abs((event[timepoint]?.diameterMm ?? 0) - lesion[timepoint])).toBeLessThan(
        thresholdModel.spacingMm,
      );
      const { grid, values } = result.heatMaps![timepoint];
      expect(values[voxelAt(grid, truthMm)!]).toBe(lesion.type === 'STABLE' || !lesion[timepoint] ? 0 : 255);
    }
  });

  it('lists changes first, and reports progress that only rises', () => {
    expect(result.events.at(-1)?.type).toBe('STABLE');
    expect(fractions.length).toBeGreaterThan(5);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  });
});

describe('compareScans', () => {
  it('sees growth that the registration hides', async () => {
    const grown = LESIONS[2];
    const centreMm = add(grown.at, OFFSETS.baseline);
    // Stretches the 8 mm lesion over the 14 mm one, and fades out within 10 mm.
    const toFollowup = fieldOf(respaced(pair.baseline.grid, 2), (pointMm) => {
      const awayMm = distance(pointMm, centreMm);
      const stretch = awayMm <= 4 ? 0.75 : (3 * Math.max(0, 1 - (awayMm - 4) / 6)) / awayMm;
      const movedMm = add(pointMm, scale(subtract(pointMm, centreMm), stretch));
      return add(movedMm, subtract(OFFSETS.followup, OFFSETS.baseline));
    });
    const { events } = await compareScans(thresholdModel, {
      baseline: scan('baseline', [grown]),
      followup: scan('followup', [grown]),
      registration: { ...registration, toFollowup },
    });
    expect(events.map(({ type }) => type)).toEqual(['INCREASED']);
    expect(Math.abs(events[0].followup!.diameterMm - 14)).toBeLessThan(1);
  });

  it('measures a mass that is wider than the usual closer look', async () => {
    const mass = [{ ...LESIONS[2], at: [-56, 0, -40] as Vec3, baseline: 20, followup: 44 }];
    const scans = { baseline: scan('baseline', mass), followup: scan('followup', mass), registration };
    const { events } = await compareScans(thresholdModel, scans);
    expect(events).toMatchObject([{ type: 'INCREASED', text: 'lung mass in the right lower zone' }]);
    expect(Math.abs(events[0].followup!.diameterMm - 44)).toBeLessThan(1.5);
  });

  it('calls nothing resolved that the follow-up does not reach', async () => {
    const beyond = [{ ...LESIONS[1], at: [40, 0, 24] as Vec3 }];
    const followup = scan('followup', beyond, [130, 80, 20]);
    const baseline = scan('baseline', beyond);
    const { events, report } = await compareScans(thresholdModel, { baseline, followup, registration });
    expect(events).toEqual([]);
    expect(report.findings).toMatch(/About \d+% of the lung is on one scan only/);
  });

  it('calls nothing new where the baseline lacks slices', async () => {
    const baseline = scan('baseline', []);
    const slice = baseline.grid.size[0] * baseline.grid.size[1];
    baseline.hu.fill(-2048, 58 * slice, 59 * slice);
    const followup = scan('followup', [LESIONS[0]]);
    const { events, report, notAssessable } = await compareScans(thresholdModel, {
      baseline,
      followup,
      registration,
    });
    expect(events).toEqual([]);
    expect(notAssessable?.lesions).toMatchObject([{ text: 'lung nodule in the right upper zone' }]);
    expect(report.findings).toMatch(/A possible lung nodule .* is not assessable/);
  });

  const bases = chestPhantom({ toMm: [130, 80, -30] });
  const poor = translationRegistration([0, 0, 0], { score: 0, grade: 'poor', reason: null });
  it.each([
    [/No lungs were found in the follow-up/, { followup: chestPhantom({ lungHu: 40 }) }],
    [/No lungs were found in the baseline/, { baseline: chestPhantom({ lungHu: -1000 }) }],
    [/only about \d cm of the lungs/, { baseline: bases, followup: bases }],
    [/could not be aligned/, { registration: poor }],
    [/too little lung in common/, { registration: translationRegistration([0, 0, 0]) }],
  ])('declines with %s, and does not say that nothing changed', async (reason, replaced) => {
    const result = await compareScans(thresholdModel, { ...pair, ...replaced });
    expect(result).toMatchObject({ outOfScope: expect.stringMatching(reason), events: [], heatMaps: null });
    expect(result.report.findings).toBe(result.outOfScope);
    expect(result.report.impression).toContain('not compared');
  });
});
