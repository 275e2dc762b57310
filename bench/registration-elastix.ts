import { defaultParameterMapNode, elastixNode, transformixNode } from '@itk-wasm/elastix';
import { FloatTypes, Image, ImageType, PixelTypes, type JsonCompatible } from 'itk-wasm';
import { indexToPatient, patientToIndex, voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import { interpolate } from '@/lib/domain/imaging/resample';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';

type ParameterMap = Record<string, string[]>;

function toItk(grid: Grid, values: Float32Array): Image {
  const image = new Image(new ImageType(3, FloatTypes.Float32, PixelTypes.Scalar, 1));
  image.size = grid.size;
  image.spacing = grid.spacingMm;
  image.origin = grid.originMm;
  image.direction = Float64Array.from([0, 1, 2].flatMap((row) => grid.axes.map((axis) => axis[row])));
  image.data = values;
  return image;
}

/** elastix's default affine, then its default B-spline at 16 mm. */
export async function fitElastix(baseline: Volume, followup: Volume): Promise<ParameterMap[]> {
  const affine = await defaultParameterMapNode('affine');
  const spline = await defaultParameterMapNode('bspline', { finalGridSpacing: 16 });
  const { transformParameterObject } = await elastixNode([affine.parameterMap, spline.parameterMap], {
    fixed: toItk(baseline.grid, Float32Array.from(baseline.hu)),
    moving: toItk(followup.grid, Float32Array.from(followup.hu)),
  });
  return transformParameterObject as ParameterMap[];
}

/** The package warps only images, so this warps the follow-up's coordinates and reads them at the points. */
export async function mapWithElastix(
  transform: ParameterMap[],
  baseline: Grid,
  followup: Grid,
  pointsMm: Vec3[],
): Promise<Vec3[]> {
  const linear: JsonCompatible = transform.map((map) => ({ ...map, FinalBSplineInterpolationOrder: ['1'] }));
  const [nx, ny] = followup.size;
  const coordinates: Float32Array[] = [];
  for (const axis of [0, 1, 2]) {
    const ramp = Float32Array.from(
      { length: voxelCount(followup) },
      (_, at) =>
        indexToPatient(followup, [at % nx, Math.floor(at / nx) % ny, Math.floor(at / (nx * ny))])[axis],
    );
    const { result } = await transformixNode(toItk(followup, ramp), linear);
    coordinates.push(result.data as Float32Array);
  }
  return pointsMm.map(
    (pointMm) =>
      coordinates.map((values) =>
        interpolate(values, baseline.size, ...patientToIndex(baseline, pointMm)),
      ) as Vec3,
  );
}
