import path from 'node:path';
import { centreMm, LPS_AXES, type Grid } from '@/lib/domain/imaging/grid';
import { subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import { inSphere, scanOf } from '@/lib/testing/spheres';
import { writeDicom } from '@/lib/testing/write-dicom';
import type { Installation } from './installation';
import { EXAMPLE_TABLE } from './pairs';

/** On the patient's right, at the front and toward the head. In the soft-tissue window its edge is mid-grey. */
export const SPHERE = {
  offsetMm: [-14, -9, 7] as Vec3,
  hu: 200,
  aroundHu: -120,
  baselineMm: 15,
  followupMm: 20,
};

/** No two spacings are alike, so that a mix-up shows. The baseline lies elsewhere, in thicker slices. */
export const GRIDS = {
  baseline: { size: [112, 120, 40], spacingMm: [1, 0.9, 2.5], originMm: [-40, -70, 500], axes: LPS_AXES },
  followup: { size: [128, 144, 60], spacingMm: [0.8, 0.7, 1.5], originMm: [-50, -50, -200], axes: LPS_AXES },
} satisfies Record<string, Grid>;

/** How far from the middle of its scan the patient lay for the baseline. */
const BASELINE_SHIFT_MM: Vec3 = [4, -3, 7.5];

function bodyHu(offsetMm: Vec3, diameterMm: number): number {
  const [x, y, z] = offsetMm;
  if (inSphere(offsetMm, SPHERE.offsetMm, diameterMm)) return SPHERE.hu;
  if (Math.hypot(x / 46, y / 42) > 1) return -1000;
  if (inSphere(offsetMm, SPHERE.offsetMm, 36)) return SPHERE.aroundHu;
  // Something for the registration to hold on to, all of it darker than the sphere's edge.
  return Math.sin(x / 4 + z / 9) * Math.sin(y / 5 - x / 13) * Math.sin(z / 4.5 + y / 11) > 0.15
    ? -450
    : SPHERE.aroundHu;
}

/** A sphere that grows over 180 days. The follow-up lacks its slice 57 from the head. */
export function importSpherePair(installation: Installation, study: string) {
  const write = (name: keyof typeof GRIDS, shiftMm: Vec3, tags: object, omit: number[] = []) => {
    const middle = centreMm(GRIDS[name]);
    const scan = scanOf(GRIDS[name], (point) =>
      bodyHu(subtract(subtract(point, middle), shiftMm), SPHERE[`${name}Mm`]),
    );
    return writeDicom(path.join(installation.folder, name), scan, {
      tags: { PatientID: 'SPHERE', ...tags },
      omit,
    });
  };
  return installation.json(
    'import',
    write('baseline', BASELINE_SHIFT_MM, { StudyDate: '20240101', ConvolutionKernel: 'B30f' }),
    write('followup', [0, 0, 0], { StudyDate: '20240629', ConvolutionKernel: 'B70f' }, [3]),
    ...['--study', study, '--table', EXAMPLE_TABLE],
  );
}
