import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { LPS_AXES, type Grid } from '@/lib/domain/imaging/grid';
import { temporaryFolder } from '@/lib/testing/write-temporary';
import { runHere } from '../jobs/tasks';
import { ScanStore } from '../storage/scan-store';
import { writeVolume } from '../storage/stored-volume';
import { sampledSlices } from './sampled-slices';

test('slices run from the head down, true to scale, with the patient’s right on the left and the front on top', async () => {
  const grid: Grid = { size: [32, 32, 8], spacingMm: [2, 1, 5], originMm: [0, 0, 0], axes: LPS_AXES };
  // Bone in the right front quarter of the upper half. In LPS, that is the low i, the low j and the high k.
  const hu = Int16Array.from({ length: 32 * 32 * 8 }, (_, at) =>
    at % 32 < 16 && at % 1024 < 512 && at >= 4096 ? 1000 : -1000,
  );
  const store = new ScanStore({ dataFolder: temporaryFolder({}) });
  const hash = await writeVolume(store, { grid, hu }, () => {});
  const options = { slices: 2, window: 'softTissue' } as const;
  const images = await sampledSlices(
    { store, runTask: runHere },
    hash,
    options,
    new AbortController().signal,
  );
  const corners = images.map(({ png }) => {
    const { width, height, data } = decode(png);
    expect([width, height]).toEqual([512, 256]);
    return [data[0], data[width - 1], data[width * (height - 1)], data[width * height - 1]];
  });
  expect(corners).toEqual([
    [255, 0, 0, 0],
    [0, 0, 0, 0],
  ]);
});
