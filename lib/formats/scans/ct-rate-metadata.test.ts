import { expect, test } from 'vitest';
import { readTable } from '../tables/read-table';
import { indexMetadata } from './ct-rate-metadata';

test.each(['-1024', '-1024,0', '(1024)', '1024-', '-1,024', '-1.024', '−1 024'])(
  'an intercept written as %s is −1024',
  async (intercept) => {
    const table = await readTable(
      Buffer.from(`VolumeName;XYSpacing;ZSpacing;RescaleIntercept\na.nii.gz;(0.75, 0.75);1,250;${intercept}`),
      't',
    );
    expect(indexMetadata(table)('a.nii.gz')).toMatchObject({
      intercept: -1024,
      spacingMm: [0.75, 0.75, 1.25],
    });
  },
);
