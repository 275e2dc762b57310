import { LPS_AXES } from '@/lib/domain/imaging/grid';
import { add, subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Timepoint, Volume } from '@/lib/domain/imaging/volume';
import type { Finding, Story } from './story';

const FIRST_VOXEL_MM: Vec3 = [-176, -141, -194];

export function placeFinding(story: Story, timepoint: Timepoint, finding: Finding) {
  const diameterMm = finding.sizeMm[timepoint];
  return diameterMm === null
    ? null
    : { centreMm: add(finding.siteMm, story.visits[timepoint].fieldCentreMm), diameterMm };
}

export function renderChest(story: Story, timepoint: Timepoint): Volume {
  const hu = new Int16Array(320 * 256 * 128);
  for (let k = 0, at = 0; k < 128; k++)
    for (let j = 0; j < 256; j++)
      for (let i = 0; i < 320; i++) {
        const [x, y, z] = [i * 1.1 - 176, j * 1.1 - 141, k * 2.5 - 194];
        const lung = ((Math.abs(x) - 72) / 58) ** 2 + (y / 88) ** 2 + ((z + 30) / 130) ** 2 < 1;
        hu[at++] = lung ? -860 : (x / 165) ** 2 + (y / 120) ** 2 < 1 ? 40 : -1000;
      }
  for (const { siteMm, sizeMm } of story.findings) {
    const radiusMm = (sizeMm[timepoint] ?? 0) / 2;
    const [x, y, z] = subtract(siteMm, FIRST_VOXEL_MM);
    for (let k = Math.ceil((z - radiusMm) / 2.5); k * 2.5 < z + radiusMm; k++)
      for (let j = 0; j < 256; j++)
        for (let i = 0; i < 320; i++)
          if (Math.hypot(i * 1.1 - x, j * 1.1 - y, k * 2.5 - z) < radiusMm) hu[(k * 256 + j) * 320 + i] = 40;
  }
  const originMm = add(FIRST_VOXEL_MM, story.visits[timepoint].fieldCentreMm);
  return { grid: { size: [320, 256, 128], spacingMm: [1.1, 1.1, 2.5], originMm, axes: LPS_AXES }, hu };
}
