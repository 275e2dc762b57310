import { readFile } from 'node:fs/promises';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';
import { readScan } from '@/lib/formats/scans/read-scan';
import { readTable } from '@/lib/formats/tables/read-table';
import { realData } from './optional';
import type { Landmark } from './warp';

export const realVolume = async (file: string): Promise<Volume> => (await readScan(realData(file))).volume;

export async function lungPair(): Promise<{ baseline: Volume; followup: Volume; landmarks: Landmark[] }> {
  const { rows } = await readTable(await readFile(realData('lung-pair/landmarks.csv')), 'landmarks.csv');
  return {
    baseline: await realVolume('lung-pair/baseline.nii.gz'),
    followup: await realVolume('lung-pair/followup.nii.gz'),
    landmarks: rows.map(({ cells }) => {
      const point = (prefix: string) => ['x', 'y', 'z'].map((axis) => Number(cells[prefix + axis])) as Vec3;
      return { baselineMm: point(''), followupMm: point('followup_') };
    }),
  };
}
