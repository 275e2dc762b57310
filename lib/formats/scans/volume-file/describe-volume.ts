import { arePerpendicular, planStack, type StackPlan } from '@/lib/domain/imaging/slice-stack';
import { stackFacts } from '@/lib/domain/imaging/stack-facts';
import { add, cross, dot, norm, normalize, scale } from '@/lib/domain/imaging/vector';
import { scanId, type FoundScan, type VolumeSource } from '../found-scan';
import { checkSize, isPosition, isVoxelSize, MAX_DEFLATE_RATIO, SCAN_LIMITS } from '../limits';
import { Refusal } from '../refusal';
import { bytesPerSample } from '../samples';
import type { VolumeHeader } from './volume-header';

function checkData({ size, sampleType, data }: VolumeHeader): void {
  const needed = size[0] * size[1] * size[2] * bytesPerSample(sampleType);
  const offsets = [data.fileOffset, data.unpackedOffset ?? 0];
  if (!offsets.every((offset) => Number.isInteger(offset) && offset <= SCAN_LIMITS.headerBytes)) {
    throw new Refusal('the offset of its voxels is not valid');
  }
  const present = data.file.sizeBytes - data.fileOffset;
  if (present * (data.unpackedOffset === null ? 1 : MAX_DEFLATE_RATIO) < needed) {
    throw new Refusal(`the file is truncated: ${data.file.path} is too short for ${size.join(' × ')} voxels`);
  }
}

/**
 * The volume as a stack of slices; `order` gives the file's axes for columns, rows and slices. It is the
 * file's own order, unless a gantry tilt shears the first two axes against each other.
 */
export function planVolume({ size, geometry }: VolumeHeader): { plan: StackPlan; order: number[] } {
  const { stepsMm, originMm } = geometry;
  const [x, y, z] = stepsMm.map(normalize);
  const solid = Math.abs(dot(cross(x, y), z)) > 0.1;
  if (!solid || !stepsMm.every((step) => isVoxelSize(norm(step))) || !isPosition(originMm)) {
    throw new Refusal('its voxel size, orientation or position is not valid');
  }
  const order = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 2, 0],
  ].find(([i, j]) => arePerpendicular(stepsMm[i], stepsMm[j]));
  if (!order) throw new Refusal('its axes are skewed in every plane; resample it onto a rectangular grid');
  const [i, j, k] = order;
  const plan = planStack({
    size: [size[i], size[j]],
    pixelMm: [norm(stepsMm[i]), norm(stepsMm[j])],
    axes: [stepsMm[i], stepsMm[j]],
    positionsMm: Array.from({ length: size[k] }, (_, n) => add(originMm, scale(stepsMm[k], n))),
    thicknessMm: norm(stepsMm[k]),
  });
  checkSize(plan.placement.grid.size);
  return { plan, order };
}

export function describeVolume(path: string, source: VolumeSource): FoundScan {
  checkData(source.header);
  const { geometry } = source.header;
  const { plan } = planVolume(source.header);
  const stacking = stackFacts(plan);
  const warnings = [...source.header.warnings, ...stacking.warnings];
  if (!geometry.spacingKnown) {
    warnings.push(
      'The voxel spacing is unknown: the header has none, or only the default of 1 mm. ' +
        'Lengths cannot be given in millimetres without a metadata table.',
    );
  }
  if (!geometry.orientationKnown) {
    warnings.push(
      'The orientation is unknown: the header gives none, or only the default. Left and right may be swapped.',
    );
  }
  return {
    id: scanId(path),
    path,
    grid: plan.placement.grid,
    facts: {
      date: null,
      description: null,
      kernel: null,
      contrast: null,
      sliceThicknessMm: null,
      lossy: false,
      ...stacking,
      ...(!geometry.spacingKnown && { spacingUnknown: true }),
      ...(!geometry.orientationKnown && { orientationUnknown: true }),
      warnings,
    },
    identity: {
      patientId: null,
      patientName: null,
      issuer: null,
      studyUid: null,
      seriesUid: null,
      frameOfReferenceUid: null,
      studyTime: null,
      studyDescription: null,
      seriesNumber: null,
      bodyPart: null,
      imageType: [],
      burnedInAnnotation: null,
      geometryKnown: geometry.spacingKnown && geometry.orientationKnown,
      sopUids: [],
    },
    source,
  };
}
