import { indexToPatient, LPS_AXES, type Grid } from '@/lib/domain/imaging/grid';
import type { Scan } from '@/lib/domain/imaging/scan';
import { add, subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import { AIR_HU, type Timepoint } from '@/lib/domain/imaging/volume';
import { componentsOf } from '@/lib/domain/masks/components';
import type { MaskKind, MaskSet, Runs, Structure } from '@/lib/domain/masks/mask-set';
import { isLesionLabel, type CanonicalName, type Part } from '@/lib/domain/masks/names';
import { countVoxels, indexOfVoxel, LabelGatherer, NO_RUNS, RunWriter } from '@/lib/domain/masks/runs';
import { shifted, union } from '@/lib/domain/masks/set-operations';
import { Canvas } from '../drawing/canvas';
import { Painter, STANDARD_FRAME } from '../drawing/painter';
import { paintTable, reconstruct, tissueGrain } from '../scanner';
import { lesionShapes, ORGAN_SHAPES, VESSEL_SHAPES } from './organs';
import { paintTrunk } from './trunk';

const FIELD: Grid = {
  size: [256, 200, 80],
  spacingMm: [1.4, 1.4, 2.5],
  originMm: [-178.5, -132, -98.75],
  axes: LPS_AXES,
};

const VISITS = {
  baseline: { date: '2024-02-12', seed: 51, positionMm: [0, 0, -310] },
  followup: { date: '2024-05-13', seed: 52, positionMm: [4, -6, -268] },
} satisfies Record<Timepoint, { date: string; seed: number; positionMm: Vec3 }>;

/** From a point of the baseline to the same point of the follow-up. Only the table has moved. */
export const ABDOMEN_OFFSET_MM = subtract(VISITS.followup.positionMm, VISITS.baseline.positionMm);

const ABSENT: CanonicalName[] = ['liver_cyst', 'pancreatic_pnet', 'colon_lesion'];

/** Also notes whose each voxel is, so that the masks are those of the very shapes that were painted. */
class LabellingCanvas extends Canvas {
  readonly labels = new Uint8Array(this.values.length);
  label = 0;

  override blend(at: number, coverage: number): void {
    super.blend(at, coverage);
    if (coverage >= 0.5) this.labels[at] = this.label;
  }
}

/** Couinaud's segments, by flat planes in place of the veins. */
function liverSegmentAt([x, y, z]: Vec3): Part {
  const isUpper = z > 32;
  if (x > -32 && y > -24) return 'liver_segment_1';
  if (x > -18) return z > 52 ? 'liver_segment_2' : 'liver_segment_3';
  if (x > -32 + 0.45 * (y - 10) && y < 0) return 'liver_segment_4';
  if (y > 12) return isUpper ? 'liver_segment_7' : 'liver_segment_6';
  return isUpper ? 'liver_segment_8' : 'liver_segment_5';
}

const pancreasPartAt = ([x]: Vec3): Part =>
  x < 12 ? 'pancreas_head' : x < 44 ? 'pancreas_body' : 'pancreas_tail';

function divided(runs: Runs, partAt: (pointMm: Vec3) => Part): Structure[] {
  const writers = new Map<Part, RunWriter>();
  for (let r = 0; r < runs.length; r += 2) {
    const [x, y, z] = indexToPatient(FIELD, indexOfVoxel(runs[r], FIELD.size));
    for (let at = runs[r]; at < runs[r + 1]; at++) {
      const part = partAt([x + (at - runs[r]) * FIELD.spacingMm[0], y, z]);
      const writer = writers.get(part) ?? new RunWriter(FIELD.size[0]);
      writers.set(part, writer);
      writer.add(at, at + 1);
    }
  }
  return [...writers]
    .map(([name, writer]) => ({ name, runs: writer.finish() }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** As a segmenter errs: it draws lesions a voxel too wide, and misses the small ones. */
function asPredicted({ name, runs }: Structure): Structure {
  if (!isLesionLabel(name)) return { name, runs };
  const found = union(
    componentsOf(runs, FIELD).filter((piece) => countVoxels(piece) > 320),
    FIELD,
  );
  return { name, runs: union([found, shifted(found, FIELD, 0, 1), shifted(found, FIELD, 1, -1)], FIELD) };
}

/** A synthetic abdomen with a pancreatic carcinoma and liver metastases, and its masks. */
export function generateDemoAbdomen(timepoint: Timepoint): { scan: Scan; masks: Record<MaskKind, MaskSet> } {
  const { date, seed, positionMm } = VISITS[timepoint];
  const canvas = new LabellingCanvas(FIELD, tissueGrain(FIELD, VISITS.baseline.seed));
  const painter = new Painter(canvas, STANDARD_FRAME);
  canvas.values.fill(AIR_HU);
  paintTable(canvas, 122);
  paintTrunk(painter);
  const shapes = [...ORGAN_SHAPES, ...lesionShapes(timepoint), ...VESSEL_SHAPES];
  const names = [...new Set([...shapes.flatMap(({ name }) => name ?? []), ...ABSENT])];
  for (const { name, brush, ellipsoids = [], tubes = [] } of shapes) {
    canvas.label = name ? names.indexOf(name) + 1 : 0;
    painter.ellipsoids(brush, ellipsoids);
    painter.tubes(brush, tubes);
  }
  reconstruct(canvas, 11, seed);

  const painted = new LabelGatherer(FIELD.size[0]).add(canvas.labels).finish();
  const runsOf = (...own: CanonicalName[]): Runs =>
    union(
      own.map((name) => painted.get(names.indexOf(name) + 1) ?? NO_RUNS),
      FIELD,
    );
  const structures = [
    ...names.map((name) => ({ name, runs: runsOf(name) })),
    ...divided(runsOf('liver', 'liver_tumor'), liverSegmentAt),
    ...divided(runsOf('pancreas', 'pancreatic_pdac', 'pancreatic_cyst'), pancreasPartAt),
  ];
  const grid = { ...structuredClone(FIELD), originMm: add(FIELD.originMm, positionMm) };
  return {
    masks: { reference: { grid, structures }, predicted: { grid, structures: structures.map(asPredicted) } },
    scan: {
      volume: { grid, hu: canvas.values },
      facts: {
        ...{
          date,
          description: 'Synthetic abdominal CT',
          kernel: null,
          contrast: 'Simulated intravenous contrast',
        },
        ...{
          sliceThicknessMm: grid.spacingMm[2],
          resampled: false,
          lossy: false,
          missingSlices: [],
          warnings: [],
        },
      },
    },
  };
}
