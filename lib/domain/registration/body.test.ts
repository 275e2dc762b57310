import { describe, expect, it } from 'vitest';
import { LPS_AXES, patientToIndex, type Grid } from '@/lib/domain/imaging/grid';
import { interpolate } from '@/lib/domain/imaging/resample';
import { isolateBody } from './body';

const grid: Grid = { size: [101, 101, 1], spacingMm: [2, 2, 2], originMm: [-100, -100, 0], axes: LPS_AXES };

/** Draws a slice, isolates its body, and returns what is left at a point. */
function isolated(draw: (xMm: number, yMm: number) => number): (xMm: number, yMm: number) => number {
  const hu = Float32Array.from({ length: 101 ** 2 }, (_, at) =>
    draw(2 * (at % 101) - 100, 2 * Math.floor(at / 101) - 100),
  );
  const body = isolateBody({ grid, hu });
  return (xMm, yMm) => interpolate(body.hu, body.grid.size, ...patientToIndex(body.grid, [xMm, yMm, 0]));
}

describe('isolateBody', () => {
  it('keeps the lung inside a chest wall, and drops the table beneath it', () => {
    const huAt = isolated((x, y) => {
      if (Math.abs(y - 66) < 3 && Math.abs(x) < 90) return 200;
      const radiusMm = Math.hypot(x, y);
      return radiusMm < 40 ? -850 : radiusMm < 60 ? 40 : -1000;
    });
    expect([huAt(0, 0), huAt(50, 0), huAt(60, 66)]).toEqual([-850, 40, -1000]);
  });

  it('keeps lung that a narrow field of view cuts open', () => {
    const huAt = isolated((x, y) => (Math.hypot(x, y) > 90 ? NaN : Math.abs(x) < 25 ? 40 : -850));
    expect([huAt(-80, 0), huAt(80, 0), huAt(90, 80)]).toEqual([-850, -850, NaN]);
  });
});
