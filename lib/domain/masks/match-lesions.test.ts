import { expect, it } from 'vitest';
import { ball, maskPhantom, type PhantomStructure, type Shape } from '@/lib/testing/mask-phantom';
import type { Vec3 } from '../imaging/vector';
import { translationRegistration } from '../registration/registration';
import { matchLesions, type MeasuredMasks } from './match-lesions';
import { measureMasks } from './measure';

function scan(structures: PhantomStructure[]): MeasuredMasks {
  const { volume, masks } = maskPhantom({ sizeMm: [160, 60, 120], structures });
  return { masks, measurements: measureMasks(volume, masks) };
}
const liver = (...shapes: Shape[]): MeasuredMasks => scan([{ name: 'liver_lesion', shapes }]);

function outcome(baseline: MeasuredMasks, followup: MeasuredMasks, offsetMm: Vec3 = [0, 0, 0]): string[] {
  return matchLesions(baseline, followup, translationRegistration(offsetMm)).map(
    (match) => `${match.baseline.join('+')}>${match.followup.join('+')} ${match.status}`,
  );
}

it('follows a lesion through the registration, not by its coordinates', () => {
  const baseline = liver(ball([-40, 0, 0], 20), ball([40, 0, -30], 10));
  const followup = liver(ball([-40, 0, 30], 26), ball([-40, 0, -6], 12));
  expect(outcome(baseline, followup, [0, 0, 30])).toEqual(['1>1 matched', '2> resolved', '>2 new']);
});

it('cannot assess a lesion whose place the other scan leaves out', () => {
  const found = outcome(liver(ball([0, 0, 45], 12)), liver(ball([40, 0, -45], 12)), [0, 0, 30]);
  expect(found).toEqual(['1> not-assessable', '>1 not-assessable']);
});

it('calls a lesion new only where the earlier masks declare its like', () => {
  const followup = scan([{ name: 'liver_tumor', shapes: [ball([0, 0, 0], 12)] }]);
  const declaring = (name: string): string[] => outcome(scan([{ name, shapes: [] }]), followup);
  expect(['liver_tumor', 'liver_lesion', 'liver_cyst', 'kidney_lesion'].flatMap(declaring)).toEqual([
    '>1 new',
    '>1 new',
    '>1 not-assessable',
    '>1 not-assessable',
  ]);
});

it('takes lesions that have merged for one match', () => {
  expect(outcome(liver(ball([-12, 0, 0], 14), ball([12, 0, 0], 10)), liver(ball([0, 0, 0], 40)))).toEqual([
    '1+2>1 matched',
  ]);
});

it('allows a small lesion to slide, and gives it to the nearer of two', () => {
  const followup = liver(ball([-15, 0, 0], 8), ball([10, 0, 0], 6));
  expect(outcome(liver(ball([0, 0, 0], 6)), followup)).toEqual(['1>2 matched', '>1 new']);
});
