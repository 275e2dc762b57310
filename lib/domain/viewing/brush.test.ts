import { expect, it } from 'vitest';
import { box, maskPhantom } from '@/lib/testing/mask-phantom';
import { countVoxels, holds } from '../masks/runs';
import { patientToIndex } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import { strokeRuns } from './brush';
import { edgesOf, maskRows } from './mask-section';
import { PLANE_AXES, PLANES, pixelToPatient, sheetOf, sliceAt } from './plane';

const CENTRE_MM: Vec3 = [10, -6, 8];
const { masks } = maskPhantom({
  sizeMm: [60, 50, 48],
  spacingMm: [0.5, 1, 2],
  structures: [{ name: 'liver', shapes: [box(CENTRE_MM, [10, 6, 8])] }],
});
const { grid } = masks;

it.each(PLANES)('outlines a box at its own faces in the %s plane', (plane) => {
  const { slice } = sliceAt(grid, plane, CENTRE_MM);
  const edges = edgesOf(maskRows(masks.structures[0].runs, grid, plane, slice));
  const ends = edges.flatMap((x, at) =>
    at % 2 ? [] : [pixelToPatient(sheetOf(grid, plane, slice), [x - 0.5, edges[at + 1] - 0.5])],
  );
  const { across, down } = PLANE_AXES[plane];
  const faces = [
    [5, 15],
    [-9, -3],
    [4, 12],
  ];
  for (const a of [across, down])
    expect([Math.min, Math.max].map((end) => end(...ends.map((point) => point[a])))).toEqual(faces[a]);
  expect(
    ends.every((point) => faces[across].includes(point[across]) || faces[down].includes(point[down])),
  ).toBe(true);
});

it.each(PLANES)('paints a stroke of its true area, on one %s slice', (plane) => {
  const { across, down, normal } = PLANE_AXES[plane];
  const { slice } = sliceAt(grid, plane, CENTRE_MM);
  const toMm = CENTRE_MM.with(across, CENTRE_MM[across] - 8) as Vec3;
  const runs = strokeRuns(grid, { plane, slice, fromMm: CENTRE_MM, toMm, diameterMm: 16 });
  const areaMm2 = countVoxels(runs) * grid.spacingMm[across] * grid.spacingMm[down];
  expect(areaMm2 / (Math.PI * 64 + 8 * 16)).toBeCloseTo(1, 1);
  const paintedOn = (at: number): boolean =>
    holds(runs, grid.size, ...(patientToIndex(grid, toMm).with(normal, at) as Vec3));
  expect([slice - 1, slice, slice + 1].map(paintedOn)).toEqual([false, true, false]);
});

it('paints the voxel under a brush that is smaller than it, and nothing beyond the scan', () => {
  const dab = (atMm: Vec3): number =>
    countVoxels(strokeRuns(grid, { plane: 'sagittal', slice: 3, fromMm: atMm, toMm: atMm, diameterMm: 0.2 }));
  expect([dab([0, 0.2, 0.3]), dab([0, 90, 0])]).toEqual([1, 0]);
});
