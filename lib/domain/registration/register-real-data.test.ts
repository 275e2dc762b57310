import { describe, expect, it } from 'vitest';
import { hasRealData } from '@/lib/testing/optional';
import { landmarkErrors, warpedCopy } from '@/lib/testing/warp';
import { lungPair, realVolume } from '@/lib/testing/warp-real-data';
import { register } from './register';

describe.skipIf(!hasRealData())('register, on real scans', () => {
  it('matches the landmarks of a real follow-up', async () => {
    const { baseline, followup, landmarks } = await lungPair();
    const registration = register(baseline, followup);
    expect(landmarkErrors(registration, landmarks).medianMm).toBeLessThanOrEqual(1.12);
    expect(registration.quality.grade).toBe('good');
  });

  it('recovers a warp of a chest with a quarter cut off', async () => {
    const chest = await realVolume('chests/lidc-0001.nii.gz');
    const { followup, landmarks } = warpedCopy(chest);
    const { medianMm, worstMm } = landmarkErrors(register(chest, followup), landmarks);
    expect(medianMm).toBeLessThanOrEqual(2);
    expect(worstMm).toBeLessThanOrEqual(8);
  });

  it.each([
    ['another patient', 'lung-pair/baseline.nii.gz', 'chests/lidc-0002.nii.gz'],
    ['an abdomen', 'chests/lidc-0001.nii.gz', 'abdomen/ct.nii.gz'],
  ])('rates a chest against %s poor', async (_, chest, other) => {
    expect(register(await realVolume(chest), await realVolume(other)).quality.grade).toBe('poor');
  });
});
