import { expect, it } from 'vitest';
import { LPS_AXES, type Grid } from '../imaging/grid';
import { ScanFinder, type NamedScan } from './match-files';

const gridAt = (z: number): Grid => ({
  size: [4, 4, 4],
  spacingMm: [1, 1, 1],
  originMm: [0, 0, z],
  axes: LPS_AXES,
});
const SCANS: NamedScan[] = [
  {
    id: 'atlas',
    grid: gridAt(0),
    names: ['BDMAP_00000001'],
    hints: ['data/BDMAP_00000001/ct.nii.gz', 'baseline'],
  },
  { id: 'first', grid: gridAt(1), names: ['case_1'], hints: ['case_1/2020-01-05.nii', 'baseline'] },
  { id: 'second', grid: gridAt(2), names: ['case_1'], hints: ['case_1/2020-06-07.nii', 'followup'] },
  { id: 'longer', grid: gridAt(3), names: ['case_1_2'], hints: ['case_1_2.nii', 'baseline'] },
  { id: 'nested', grid: gridAt(4), names: ['p9/venous'], hints: ['p9/venous.nii', 'baseline'] },
];
const finder = new ScanFinder(SCANS);

it.each<[string, Grid | null, string[]]>([
  ['masks.zip/bdmap_00000001/segmentations/liver.nii.gz', null, ['atlas']],
  ['data/BDMAP_00000002/segmentations/liver.nii.gz', gridAt(0), []],
  ['case_1_follow-up_seg.nii.gz', null, ['second']],
  ['case_1/2020-01-05/liver.nii', null, ['first']],
  ['labelsTr/case_1.nii.gz', gridAt(2), ['second']],
  ['labelsTr/case_1.nii.gz', gridAt(9), ['first', 'second']],
  ['labelsTr/case_1_2.nii.gz', null, ['longer']],
  ['labelsTr/case_10.nii.gz', gridAt(1), []],
  ['p9/venous_mask.nii', null, ['nested']],
  ['p8/venous_mask.nii', gridAt(4), []],
])('finds the scan of %s', (path, grid, ids) => {
  expect(finder.find(path, grid).map(({ id }) => id)).toEqual(ids);
});

it('keeps a patient’s id out of a structure’s name', () => {
  const names = ['case_1_baseline_rib_left_1', 'Case_1', 'baseline', 'rib_left_1'];
  expect(names.map((name) => finder.withoutNames(name, SCANS[1]))).toEqual([
    'rib_left_1',
    '',
    '',
    'rib_left_1',
  ]);
});
