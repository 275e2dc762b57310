import { describe, expect, it } from 'vitest';
import { readScan } from '@/lib/formats/scans/read-scan';
import { hasRealData, realData } from '@/lib/testing/optional';
import { translationRegistration } from '../registration/registration';
import { findLungs, inLung } from './lung-mask';
import { lungLayout, placeInLung } from './lung-place';
import { centroidMm, pointOf } from './regions';
import { assessScope } from './scope';

const read = async (...parts: string[]) => (await readScan(realData(...parts))).volume;
const registration = translationRegistration([0, 0, 0]);

describe.skipIf(!hasRealData())('on real scans', () => {
  it.each(['baseline', 'followup'])(
    'finds the cropped right lung of the %s, and knows its side',
    async (name) => {
      const lungs = findLungs(await read('lung-pair', `${name}.nii.gz`));
      const { grid, hu } = await read('lung-pair', `${name}-lung.nii.gz`);
      const supplied = [...hu.keys()].filter((voxel) => voxel % 11 === 0 && hu[voxel] > 0);
      const found = supplied.filter((voxel) => inLung(lungs, pointOf(grid, voxel)));
      expect(found.length / supplied.length).toBeGreaterThan(0.9);
      expect(placeInLung(lungLayout(lungs), centroidMm(grid, supplied))).toMatchObject({ side: 'right' });
    },
  );

  it('declines a liver pair, which has only the lung bases', async () => {
    const baseline = await read('liver-pair', 'baseline.zip');
    const followup = await read('liver-pair', 'followup.zip');
    expect(assessScope({ baseline, followup, registration })).toMatch(/only about \d+ cm of the lungs/);
  });

  it('does not take bowel gas for a chest', async () => {
    const abdomen = await read('abdomen', 'ct.nii.gz');
    expect(assessScope({ baseline: abdomen, followup: abdomen, registration })).toMatch(/assessed nothing/);
  });
});
