import { describe, expect, it } from 'vitest';
import { chestPhantom, type PhantomOptions } from '@/lib/testing/deltamed-phantom';
import { findLungs } from './lung-mask';
import { lungLayout, placeInLung } from './lung-place';

const layoutOf = (options: PhantomOptions) => lungLayout(findLungs(chestPhantom(options)));

describe('placeInLung', () => {
  it('takes the side from the lungs and not from the origin', () => {
    const layout = layoutOf({ offsetMm: [400, 0, 0] });
    expect(placeInLung(layout, [350, 0, 60])).toEqual({ side: 'right', zone: 'upper' });
    expect(placeInLung(layout, [450, 0, -60])).toEqual({ side: 'left', zone: 'lower' });
    expect(placeInLung(layout, [400, 0, 0])).toEqual({ side: null, zone: 'middle' });
  });

  it('knows a lone lung on both of its halves', () => {
    const right = layoutOf({ toMm: [0, 80, 100] });
    const left = layoutOf({ fromMm: [0, -80, -100] });
    expect([-80, -30].map((x) => placeInLung(right, [x, 0, -50]).side)).toEqual(['right', 'right']);
    expect([30, 80].map((x) => placeInLung(left, [x, 0, -50]).side)).toEqual(['left', 'left']);
  });

  it('gives no side to a lone lung when the skin is cropped away', () => {
    const layout = layoutOf({ fromMm: [-86, -50, -100], toMm: [0, 50, 100] });
    expect(placeInLung(layout, [-50, 0, 0]).side).toBeNull();
  });

  it('gives no zone when the scan cuts the lungs off', () => {
    expect(placeInLung(layoutOf({ fromMm: [-130, -80, -40] }), [-50, 0, 0])).toEqual({
      side: 'right',
      zone: null,
    });
  });
});
