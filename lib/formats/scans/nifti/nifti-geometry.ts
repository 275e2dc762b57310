import { cross, distance, dot, norm, normalize, scale, type Vec3 } from '@/lib/domain/imaging/vector';
import { isPosition, isVoxelSize } from '../limits';
import { stepsOf, toVec3, type VolumeGeometry } from '../volume-file/volume-header';
import type { NiftiFields } from './nifti-fields';
import { quaternionToAxes, swapRasLps } from './quaternion';

/** By xyzt_units: metres and micrometres. Anything else is read as millimetres. */
const UNITS: Record<number, { mm: number; name: string }> = {
  1: { mm: 1000, name: 'metres' },
  3: { mm: 0.001, name: 'micrometres' },
};

/** NIfTI has no field for a guess, so `convert` says it in the description. */
export const SPACING_UNKNOWN = 'spacing unknown';
export const ORIENTATION_UNKNOWN = 'orientation unknown';

const sizes = (spacing: number[]) => spacing.map((mm) => Number(mm.toPrecision(5))).join(' × ');

/** Null where the form cannot describe a volume. */
function fromRas([i, j, k]: Vec3[], origin: Vec3, unitMm: number): VolumeGeometry | null {
  const toLps = (vector: Vec3) => swapRasLps(scale(vector, unitMm));
  const stepsMm: VolumeGeometry['stepsMm'] = [toLps(i), toLps(j), toLps(k)];
  const originMm = toLps(origin);
  const solid = Math.abs(dot(cross(normalize(i), normalize(j)), normalize(k))) > 0.1;
  const valid = solid && stepsMm.every((step) => isVoxelSize(norm(step))) && isPosition(originMm);
  return valid ? { stepsMm, originMm, spacingKnown: true, orientationKnown: true } : null;
}

function readSform(fields: NiftiFields, unitMm: number): VolumeGeometry | null {
  const rows = fields.get('sform', 12);
  const column = (n: number): Vec3 => [rows[n], rows[4 + n], rows[8 + n]];
  return fromRas([column(0), column(1), column(2)], column(3), unitMm);
}

function readQform(fields: NiftiFields, unitMm: number): VolumeGeometry | null {
  const qform = fields.get('qform', 6);
  if (Math.hypot(...toVec3(qform)) > 1.001) return null;
  const [handedness, ...pixdim] = fields.get('pixdim', 4);
  const [i, j, k] = pixdim.map(Math.abs);
  const steps = stepsOf([i, j, handedness < 0 ? -k : k], quaternionToAxes(toVec3(qform)));
  return fromRas(steps, toVec3(qform, 3), unitMm);
}

function disagreements(sform: VolumeGeometry, qform: VolumeGeometry | null, pixdimMm: number[]): string[] {
  const warnings = [];
  const spacingMm = sform.stepsMm.map(norm);
  if (spacingMm.some((mm, a) => !(Math.abs(mm - pixdimMm[a]) <= 1e-3 * mm))) {
    warnings.push(
      `The sform's voxel size (${sizes(spacingMm)} mm) disagrees with pixdim (${sizes(pixdimMm)} mm). ` +
        'The sform was used.',
    );
  }
  if (!qform) return warnings;
  if (sform.stepsMm.some((step, a) => distance(normalize(step), normalize(qform.stepsMm[a])) > 0.01)) {
    warnings.push(
      'The sform and the qform disagree on orientation. The sform was used: check left and right.',
    );
  } else if (distance(sform.originMm, qform.originMm) > 0.1) {
    warnings.push('The sform and the qform disagree on position. The sform was used.');
  }
  return warnings;
}

/** The sform, else the qform, else the voxel sizes alone. */
export function niftiGeometry(fields: NiftiFields): { geometry: VolumeGeometry; warnings: string[] } {
  const unit = UNITS[fields.get('units')[0] & 7];
  const unitMm = unit?.mm ?? 1;
  const warnings = unit
    ? [`The header gives lengths in ${unit.name}. They were converted to millimetres.`]
    : [];
  const [qformCode, sformCode] = fields.get('formCodes', 2);
  const pixdimMm = toVec3(fields.get('pixdim', 4), 1).map((size) => Math.abs(size) * unitMm);
  const sform = sformCode > 0 ? readSform(fields, unitMm) : null;
  const qform = qformCode > 0 ? readQform(fields, unitMm) : null;
  if (sform) {
    const geometry = {
      ...sform,
      spacingKnown: !fields.description().includes(SPACING_UNKNOWN),
      orientationKnown: !fields.description().includes(ORIENTATION_UNKNOWN),
    };
    return { geometry, warnings: [...warnings, ...disagreements(sform, qform, pixdimMm)] };
  }
  if (qform) {
    return {
      geometry: qform,
      warnings: [...warnings, 'The header has no usable sform. The qform was used.'],
    };
  }
  const spacingKnown = pixdimMm.every(isVoxelSize);
  const stepsMm = stepsOf(spacingKnown ? pixdimMm : [1, 1, 1]);
  return { geometry: { stepsMm, originMm: [0, 0, 0], spacingKnown, orientationKnown: false }, warnings };
}
