import { describe, expect, it } from 'vitest';
import { UNCALIBRATED } from './calibration';
import { classify } from './classify';

function verdict(
  beforeMm: number,
  afterMm: number,
  changeScore = 0.95,
  lesionScore = 0.95,
  calibration = UNCALIBRATED,
) {
  const [baseline, followup] = [beforeMm, afterMm].map((diameterMm) =>
    diameterMm > 0 ? { point: [0, 0, 0] as [number, number, number], diameterMm } : null,
  );
  return classify(
    { baseline, followup, largestMm: Math.max(beforeMm, afterMm), lesionScore, changeScore },
    calibration,
  );
}

describe('classify', () => {
  it.each([
    [0, 6, 'NEW'],
    [6, 0, 'RESOLVED'],
    [6, 9, 'INCREASED'],
    [9, 6, 'DECREASED'],
  ])('calls %d mm to %d mm %s', (beforeMm, afterMm, type) => {
    expect(verdict(beforeMm, afterMm)?.type).toBe(type);
  });

  it('calls a lesion stable unless its sizes and the change head both say otherwise', () => {
    expect(verdict(8, 10, 0.2)?.type).toBe('STABLE');
    expect(verdict(5, 6, 0.55)?.type).toBe('STABLE');
    expect(verdict(24, 26, 0.55)?.type).toBe('STABLE');
  });

  it('gives the calibrated confidence, and reports by it', () => {
    const doubting = { ...UNCALIBRATED, change: { slope: 1, intercept: -Math.log(4) } };
    expect(verdict(0, 8, 0.8, 1, doubting)?.confidence).toBeCloseTo(0.5);
    expect(verdict(0, 8, 0.6, 1, doubting)).toBeNull();
  });

  it('drops a speck, a doubtful lesion, and a change that the change head denies', () => {
    expect(verdict(0, 3.5)).toBeNull();
    expect(verdict(8, 8, 0, 0.3)).toBeNull();
    expect(verdict(0, 8, 0.1)).toBeNull();
  });
});
