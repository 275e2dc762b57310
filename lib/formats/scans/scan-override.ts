import { arePerpendicular } from '@/lib/domain/imaging/slice-stack';
import { cross, norm, normalize, type Vec3 } from '@/lib/domain/imaging/vector';
import type { FoundScan } from './found-scan';
import { inputError, Refusal } from './refusal';
import { describeVolume } from './volume-file/describe-volume';
import { stepsOf, toVec3, type VolumeGeometry, type VolumeHeader } from './volume-file/volume-header';

/** What a metadata table knows of a volume whose header does not, as in CT-RATE's first release. */
export interface ScanOverride {
  /** Along the file's own three axes. */
  spacingMm?: Vec3;
  slope?: number;
  intercept?: number;
  /** DICOM's Image Orientation (Patient): the LPS directions of the file's first two axes. */
  orientation?: number[];
  /** The first voxel, in LPS. */
  positionMm?: Vec3;
  description?: string;
  kernel?: string;
}

function tableAxes(orientation: number[]): [Vec3, Vec3, Vec3] {
  const [across, down] = [normalize(toVec3(orientation)), normalize(toVec3(orientation, 3))];
  if (orientation.length !== 6 || !arePerpendicular(across, down)) {
    throw new Refusal('the orientation in its metadata is not two perpendicular directions');
  }
  return [across, down, cross(across, down)];
}

function overrideHeader(
  header: VolumeHeader,
  { spacingMm, orientation, positionMm }: ScanOverride,
): VolumeHeader {
  const own = header.geometry;
  const ownSpacingMm = own.stepsMm.map(norm);
  const warnings = [...header.warnings];
  if (spacingMm?.some((mm) => !(mm > 0))) throw new Refusal('the spacing in its metadata is not positive');
  if (own.spacingKnown && spacingMm?.some((mm, a) => Math.abs(mm - ownSpacingMm[a]) > 0.01 * mm)) {
    warnings.push(
      `The metadata's spacing (${spacingMm.join(' × ')} mm) disagrees with the header's, which was used.`,
    );
  }
  if (own.spacingKnown && own.orientationKnown) return { ...header, warnings };

  const turned = !own.orientationKnown && orientation !== undefined;
  if (turned) {
    warnings.push(
      'The orientation comes from the metadata, which does not give the order of the slices: check that the head is up.',
    );
  }
  const [i, j, k] = own.stepsMm.map(normalize);
  const geometry: VolumeGeometry = {
    stepsMm: stepsOf(
      own.spacingKnown ? ownSpacingMm : (spacingMm ?? ownSpacingMm),
      turned ? tableAxes(orientation) : [i, j, k],
    ),
    originMm: positionMm ?? own.originMm,
    spacingKnown: own.spacingKnown || spacingMm !== undefined,
    orientationKnown: own.orientationKnown || turned,
  };
  return { ...header, geometry, warnings };
}

/**
 * The scan with the table's values where its header has none. The table's rescale is applied on loading, and
 * only to voxels that are not yet Hounsfield units. DICOM carries its own values and comes back unchanged.
 */
export function withOverride(found: FoundScan, override: ScanOverride): FoundScan {
  const { source, path } = found;
  if (source.format === 'dicom') return found;
  const { slope = 1, intercept = 0 } = override;
  try {
    if (!Number.isFinite(slope + intercept) || slope === 0)
      throw new Refusal('the rescale in its metadata is not valid');
    const header = overrideHeader(source.header, override);
    const { grid, facts, identity } = describeVolume(path, { ...source, header });
    const { date, contrast, sliceThicknessMm } = found.facts;
    const { description = found.facts.description, kernel = found.facts.kernel } = override;
    return {
      ...found,
      grid,
      facts: { ...facts, date, description, kernel, contrast, sliceThicknessMm },
      identity: { ...found.identity, geometryKnown: identity.geometryKnown },
      source: {
        ...source,
        header,
        ...((slope !== 1 || intercept !== 0) && { tableRescale: { slope, intercept } }),
      },
    };
  } catch (error) {
    throw inputError(path, error);
  }
}
